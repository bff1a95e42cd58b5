package org.sintra.cli;

/** How hard the tests of recovery try: briefly, or with {@code -Dsintra.long} at full size. */
final class Form {
    static final long SEED = Long.getLong("sintra.seed", 1);

    private Form() {}

    static int pick(int inShortForm, int inLongForm) {
        return Boolean.getBoolean("sintra.long") ? inLongForm : inShortForm;
    }
}
