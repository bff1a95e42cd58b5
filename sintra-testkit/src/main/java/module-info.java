/** A deterministic simulator that runs whole groups from one seed. */
module org.sintra.testkit {
    requires static transitive org.jspecify;
    requires transitive org.sintra.services;
    requires com.google.common;
    requires org.sintra.channels;
    requires org.sintra.cosign;
    requires org.sintra.crypto;

    exports org.sintra.testkit;
}
