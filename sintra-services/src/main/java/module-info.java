/** Replicated services and their clients. */
@SuppressWarnings("module") // Names a module that is built later.
module org.sintra.services {
    requires static transitive org.jspecify;
    requires transitive org.sintra.core;
    requires com.google.common;
    requires io.netty.buffer;
    requires io.netty.codec;
    requires io.netty.common;
    requires io.netty.handler;
    requires io.netty.transport;
    requires org.apache.logging.log4j;
    requires org.bouncycastle.provider;
    requires org.sintra.channels;
    requires org.sintra.crypto;

    exports org.sintra.service;
    exports org.sintra.service.internal.client to
            org.sintra.testkit;
    exports org.sintra.service.internal.kv to
            org.sintra.testkit;
    exports org.sintra.service.internal.protocol to
            org.sintra.testkit;
    exports org.sintra.service.internal.replica to
            org.sintra.testkit;
    exports org.sintra.service.internal.site to
            org.sintra.testkit;
    exports org.sintra.service.internal.snapshot to
            org.sintra.testkit;
}
