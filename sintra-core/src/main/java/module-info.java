/** Nodes, broadcast and agreement. */
// It names modules that are built later, tomlj has no descriptor, and its internal packages show libraries' types.
@SuppressWarnings({"module", "requires-automatic", "exports"})
module org.sintra.core {
    requires static transitive org.jspecify;
    requires static micrometer.core;
    requires com.google.common;
    requires io.netty.buffer;
    requires io.netty.codec;
    requires io.netty.common;
    requires io.netty.handler;
    requires io.netty.resolver;
    requires io.netty.transport;
    requires org.apache.logging.log4j;
    requires org.bouncycastle.provider;
    requires org.sintra.crypto;
    requires org.tomlj;

    uses org.sintra.internal.machine.StandIns;

    provides org.apache.logging.log4j.spi.Provider with
            org.sintra.internal.log.LastResortProvider;

    exports org.sintra;
    exports org.sintra.agreement;
    exports org.sintra.broadcast;
    exports org.sintra.metrics;
    exports org.sintra.internal.api to
            org.sintra.channels,
            org.sintra.services;
    exports org.sintra.internal.binary to
            org.sintra.channels,
            org.sintra.testkit;
    exports org.sintra.internal.broadcast to
            org.sintra.channels,
            org.sintra.testkit;
    exports org.sintra.internal.epoch to
            org.sintra.services,
            org.sintra.testkit;
    exports org.sintra.internal.group to
            org.sintra.cosign,
            org.sintra.services,
            org.sintra.testkit;
    exports org.sintra.internal.journal to
            org.sintra.services,
            org.sintra.testkit;
    exports org.sintra.internal.keys to
            org.sintra.cosign,
            org.sintra.services,
            org.sintra.testkit;
    exports org.sintra.internal.link to
            org.sintra.cosign,
            org.sintra.services;
    exports org.sintra.internal.machine to
            org.sintra.cosign,
            org.sintra.channels,
            org.sintra.services,
            org.sintra.testkit;
    exports org.sintra.internal.multivalued to
            org.sintra.channels,
            org.sintra.testkit;
    exports org.sintra.internal.net to
            org.sintra.testkit;
    exports org.sintra.internal.node to
            org.sintra.channels,
            org.sintra.services;
    exports org.sintra.internal.runtime to
            org.sintra.testkit;
    exports org.sintra.internal.text to
            org.sintra.cosign,
            org.sintra.services,
            org.sintra.testkit;
    exports org.sintra.internal.tls to
            org.sintra.services;
    exports org.sintra.internal.wire to
            org.sintra.cosign,
            org.sintra.channels,
            org.sintra.services,
            org.sintra.testkit;
}
