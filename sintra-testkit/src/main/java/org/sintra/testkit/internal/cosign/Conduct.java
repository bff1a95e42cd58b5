package org.sintra.testkit.internal.cosign;

/** How a simulated witness behaves. */
public enum Conduct {
    ACCEPTS,
    REFUSES,

    /** Accepts, but is killed a few times, and comes back knowing nothing. */
    RESTARTS,

    /** Its port is closed. */
    DOWN,

    /** Nothing comes back from its host. */
    SILENT,

    /** Says that it is willing, takes the statement, and says no more. */
    STALLS,

    /** Reports after many seconds. */
    DAWDLES,

    /** Reports with a signature on something else. */
    FORGES,

    /** Reports with bytes that are no signature. */
    GARBLES,

    /** As a subleader, leaves out every other leaf. */
    THINS,

    /** Like {@link #THINS}, but stays on the line as if the rest were still to come. */
    WITHHOLDS,

    /** Reports the signatures that it has gathered as refusals. */
    SLANDERS,

    /** Reports that the whole roster has voted. */
    BOASTS,

    /** Sends each report twice. */
    REPEATS;

    public boolean isHonest() {
        return this == ACCEPTS || this == REFUSES || this == RESTARTS;
    }
}
