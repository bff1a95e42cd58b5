package org.sintra.channel.internal.atomic;

import java.util.function.Supplier;
import org.sintra.channel.internal.atomic.ChannelMessage.Status;
import org.sintra.channel.internal.lane.Patience;
import org.sintra.internal.machine.Context;
import org.sintra.internal.machine.Host;

/** Tells the peers how far this party has come, whenever that changes. Only the latest status is kept. */
final class Reporter {
    private final Host<ChannelMessage> host;
    private final Context<ChannelMessage> context;
    private final Supplier<Status> current;
    private Status last;
    private boolean isDue;

    /** The status that {@code current} gives at this moment is the one that the peers assume. */
    Reporter(Host<ChannelMessage> host, Supplier<Status> current) {
        this.host = host;
        this.context = Context.of(host);
        this.current = current;
        this.last = current.get();
    }

    void report() {
        Status status = current.get();
        if (!status.equals(last)) {
            last = status;
            host.withdraw((to, said) -> said instanceof Status);
            context.sendAll(status);
        }
    }

    void reportLater() {
        if (!isDue && !current.get().equals(last)) {
            isDue = true;
            context.after(Patience.beforeReporting(context), () -> {
                isDue = false;
                report();
            });
        }
    }
}
