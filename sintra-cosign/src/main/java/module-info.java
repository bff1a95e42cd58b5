/** Collective signatures by many witnesses. */
@SuppressWarnings({"module", "requires-automatic"
}) // It names a module that is built later, and jblst has no descriptor.
module org.sintra.cosign {
    requires static transitive org.jspecify;
    requires com.google.common;
    requires io.netty.buffer;
    requires io.netty.common;
    requires io.netty.transport;
    requires jblst;
    requires org.apache.logging.log4j;
    requires org.bouncycastle.provider;
    requires org.sintra.core;

    exports org.sintra.cosign;
    exports org.sintra.cosign.internal.bls to
            org.sintra.testkit;
    exports org.sintra.cosign.internal.roster to
            org.sintra.testkit;
    exports org.sintra.cosign.internal.tree to
            org.sintra.testkit;
}
