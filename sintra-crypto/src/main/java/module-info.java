/** Threshold cryptography, usable on its own. */
module org.sintra.crypto {
    requires static transitive org.jspecify;
    requires com.google.common;
    requires org.bouncycastle.provider;

    exports org.sintra.crypto;
}
