package org.sintra.channel.internal.fifo;

import java.util.HashMap;
import java.util.Map;
import java.util.function.Supplier;
import org.sintra.channel.internal.fifo.FifoMessage.Status;
import org.sintra.channel.internal.lane.Patience;
import org.sintra.internal.machine.Context;
import org.sintra.internal.machine.Host;
import org.sintra.internal.machine.Phase;

/** Says the things of which only the latest matters: a status, a certificate, and an acknowledgement to each party. */
final class Bulletin {
    private record Topic(int recipient, Class<?> kind) {}

    private final Host<FifoMessage> host;
    private final Context<FifoMessage> context;
    private final Supplier<Status> status;
    private final Map<Topic, FifoMessage> latest = new HashMap<>();
    private boolean isStatusDue;
    private long passedOn;

    Bulletin(Host<FifoMessage> host, Context<FifoMessage> context, Supplier<Status> status) {
        this.host = host;
        this.context = context;
        this.status = status;
    }

    /** Sends a certificate on this party's own lane to all, unless it has sent a later one. */
    void passOn(Attestation own) {
        if (own.number() > passedOn) {
            passedOn = own.number();
            announce(Host.EVERYONE, new FifoMessage.Certified(own));
        }
    }

    /** Not at the end of a term: the sender would let go of batches that the next term's parties have yet to get. */
    void acknowledge(Mark delivered) {
        if (host.phase().equals(Phase.RUNNING)) {
            announce(delivered.lane(), new FifoMessage.Ack(delivered.number()));
        }
    }

    void report() {
        announce(Host.EVERYONE, status.get());
    }

    /** One status covers all that is delivered during a wait, so their number does not grow with the load. */
    void reportLater() {
        if (!isStatusDue) {
            isStatusDue = true;
            context.after(Patience.beforeReporting(context), () -> {
                isStatusDue = false;
                report();
            });
        }
    }

    private void announce(int recipient, FifoMessage news) {
        FifoMessage old = latest.put(new Topic(recipient, news.getClass()), news);
        if (news.equals(old)) {
            return;
        }
        host.say(recipient, news);
        if (old != null) {
            // Were it withdrawn at once, under load each would be replaced while it still waits for the disk.
            host.whenDurable(() -> host.withdraw((to, said) -> to == recipient && said.equals(old)));
        }
    }
}
