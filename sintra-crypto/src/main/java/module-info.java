/** Threshold cryptography, usable on its own. */
@SuppressWarnings("module") // Names a module that is built later.
module org.sintra.crypto {
    requires static transitive org.jspecify;
    requires com.google.common;
    requires org.bouncycastle.provider;

    exports org.sintra.crypto;
    exports org.sintra.crypto.internal to
            org.sintra.core,
            org.sintra.testkit;
    exports org.sintra.crypto.internal.proactive to
            org.sintra.core,
            org.sintra.testkit;
    exports org.sintra.crypto.internal.rsa to
            org.sintra.core,
            org.sintra.services,
            org.sintra.testkit;
}
