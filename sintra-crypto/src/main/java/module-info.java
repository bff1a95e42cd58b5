/** Threshold cryptography, usable on its own. */
module org.sintra.crypto {
    requires static transitive org.jspecify;
}
