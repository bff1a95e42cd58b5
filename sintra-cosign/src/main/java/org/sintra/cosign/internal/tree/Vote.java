package org.sintra.cosign.internal.tree;

/** What a witness makes of a statement. Both are signed, so that nobody can refuse in its name. The order is part of the format. */
public enum Vote {
    SIGN,
    REFUSE
}
