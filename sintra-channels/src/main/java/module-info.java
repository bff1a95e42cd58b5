/** Channels: streams of messages from all parties. */
@SuppressWarnings("module") // Names a module that is built later.
module org.sintra.channels {
    requires static transitive org.jspecify;
    requires transitive org.sintra.core;
    requires com.google.common;
    requires org.apache.logging.log4j;

    provides org.sintra.internal.machine.StandIns with
            org.sintra.channel.internal.standin.ChannelStandIns;

    exports org.sintra.channel;
    exports org.sintra.channel.internal.standin to
            org.sintra.testkit;
    exports org.sintra.channel.internal.atomic to
            org.sintra.services,
            org.sintra.testkit;
    exports org.sintra.channel.internal.fifo to
            org.sintra.testkit;
    exports org.sintra.channel.internal.lane to
            org.sintra.services,
            org.sintra.testkit;
}
