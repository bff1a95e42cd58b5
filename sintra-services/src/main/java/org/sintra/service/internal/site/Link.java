package org.sintra.service.internal.site;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.sintra.internal.wire.Decoder;
import org.sintra.internal.wire.Encoder;
import org.sintra.internal.wire.MalformedException;
import org.sintra.service.internal.site.Dispatch.Stamp;

/**
 * Numbers the messages to and from one site, so that they count in order and a loss shows. One server here, the <i>representative</i>, sends them to one there.
 *
 * <p>When an acknowledgement is overdue, all that is under way is given up, and only probes go out, each by the next pair of servers. The link reopens on the pair whose
 * probe is acknowledged. Fewer than a third are faulty at each end, so there is a pair that works.
 */
final class Link {
    private record Unacked(long number, int bytes, boolean isForward) {}

    private final Deque<Unacked> unacked = new ArrayDeque<>();
    private final Patience patience = new Patience(SiteLimits.FIRST_LINK_TICKS, SiteLimits.MOST_LINK_TICKS);
    private long attempt;
    private long sent;
    private long heard;
    private boolean owesAck;

    /** The number of the first probe since it was open, or 0. */
    private long firstProbe;

    long attempt() {
        return attempt;
    }

    boolean isOpen() {
        return firstProbe == 0;
    }

    boolean hasRoom() {
        return isOpen() && unacked.size() < SiteLimits.LINK_WINDOW;
    }

    boolean needsProbe() {
        return !isOpen() && unacked.isEmpty();
    }

    boolean owesAck() {
        return owesAck;
    }

    boolean isWaiting() {
        return owesAck || !unacked.isEmpty();
    }

    boolean isUnderWay(long number) {
        return !unacked.isEmpty() && number >= unacked.getFirst().number();
    }

    /** Whether it has a later number than any that is taken, or acknowledges what is awaited or is yet to be sent. */
    boolean isNews(Stamp stamp) {
        long awaited = unacked.isEmpty() ? sent + 1 : unacked.getFirst().number();
        return stamp.number() > heard || stamp.heard() >= (isOpen() ? awaited : firstProbe);
    }

    long forwardsUnderWay() {
        return unacked.stream().filter(Unacked::isForward).count();
    }

    Stamp nextStamp() {
        return new Stamp(sent + 1, unacked.isEmpty(), heard);
    }

    Stamp bareStamp() {
        return new Stamp(0, false, heard);
    }

    void onSent(Stamp stamp, int bytes, boolean isForward) {
        owesAck = false;
        if (stamp.number() > 0) {
            unacked.add(new Unacked(++sent, bytes, isForward));
        }
    }

    /** Returns whether a message is in turn. */
    boolean take(Stamp stamp) {
        boolean isInTurn = stamp.number() == heard + 1 || (stamp.isFresh() && stamp.number() > heard);
        heard = isInTurn ? stamp.number() : heard;
        owesAck |= isInTurn;
        return isInTurn;
    }

    /** Returns whether that has reopened it. */
    boolean onAck(long number) {
        boolean reopens = !isOpen() && number >= firstProbe;
        if (reopens) {
            attempt -= sent - number;
            firstProbe = 0;
            unacked.clear();
            patience.restart();
        } else if (unacked.removeIf(message -> message.number() <= number)) {
            patience.onSuccess();
        }
        return reopens;
    }

    /** Returns whether it has timed out. */
    boolean tick() {
        if (unacked.isEmpty()) {
            return false;
        }
        patience.tick();
        if (!patience.hasRunOut(unacked.getFirst().bytes() / SiteLimits.BYTES_PER_TICK)) {
            return false;
        }
        patience.onFailure();
        unacked.clear();
        attempt++;
        firstProbe = isOpen() ? sent + 1 : firstProbe;
        return true;
    }

    Encoder write(Encoder out) {
        return patience.write(out)
                .number(attempt)
                .number(sent)
                .number(heard)
                .flag(owesAck)
                .number(firstProbe)
                .list(
                        List.copyOf(unacked),
                        (message, each) -> each.number(message.number())
                                .number(message.bytes())
                                .flag(message.isForward()));
    }

    void read(Decoder in) throws MalformedException {
        patience.read(in);
        attempt = in.number();
        sent = in.number();
        heard = in.number();
        owesAck = in.flag();
        firstProbe = in.number();
        unacked.clear();
        unacked.addAll(in.list(
                0,
                SiteLimits.LINK_WINDOW,
                each -> new Unacked(each.number(), each.number(Integer.MAX_VALUE), each.flag())));
    }
}
