/** Nodes, broadcast and agreement. */
@SuppressWarnings({"module", "requires-automatic"}) // Names modules that are built later, and tomlj has no descriptor.
module org.sintra.core {
    requires static transitive org.jspecify;
    requires com.google.common;
    requires io.netty.buffer;
    requires io.netty.codec;
    requires io.netty.common;
    requires io.netty.resolver;
    requires io.netty.transport;
    requires org.apache.logging.log4j;
    requires org.sintra.crypto;
    requires org.tomlj;
}
