package org.sintra.cosign;

import java.util.List;

/** So many witnesses have refused a statement that the threshold is out of reach. Each refusal was signed. */
public final class RefusedException extends RuntimeException {
    private static final long serialVersionUID = 1;

    /** Their names. */
    private final String[] refusers;

    RefusedException(String message, List<String> refusers) {
        super(message);
        this.refusers = refusers.toArray(String[]::new);
    }

    /** The names of those that had refused by then. */
    public List<String> refusers() {
        return List.of(refusers);
    }
}
