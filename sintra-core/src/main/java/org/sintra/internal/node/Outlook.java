package org.sintra.internal.node;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.sintra.internal.keys.Membership;
import org.sintra.internal.link.TcpNetwork;
import org.sintra.internal.machine.Gauge;
import org.sintra.internal.machine.InstanceId;
import org.sintra.internal.runtime.Engine;
import org.sintra.internal.wire.Decoder;
import org.sintra.internal.wire.Encoder;
import org.sintra.internal.wire.Limits;
import org.sintra.internal.wire.MalformedException;

/**
 * A node's view of its group at one moment.
 *
 * @param quorum n−t
 */
public record Outlook(
        String name,
        long epoch,
        int quorum,
        boolean isRunning,
        boolean hasLeft,
        List<PeerReport> peers,
        List<ChannelReport> channels,
        long diskBytes) {
    /** The problem with every peer once the node has stopped. */
    public static final String STOPPED = "this node has stopped";

    static final int MAX_TEXT_BYTES = 4 << 10;

    /** Of those that go to an operator. They fit into a reply. */
    private static final int MAX_CHANNELS = 10_000;

    private static final int VERSION = 1;

    public static Outlook read(Decoder in) throws MalformedException {
        if (in.number() != VERSION) {
            throw new MalformedException("a status is of another version");
        }
        return new Outlook(
                in.text(MAX_TEXT_BYTES),
                in.number(),
                in.number(Limits.MAX_PARTIES),
                in.flag(),
                in.flag(),
                in.list(0, Limits.MAX_PARTIES, PeerReport::read),
                in.list(0, MAX_CHANNELS, ChannelReport::read),
                in.number());
    }

    /** It must be called on the protocol thread, unless that has ended and the node has no links. The disk is left to be measured elsewhere. */
    static Outlook of(
            Membership member, boolean isRunning, Optional<Engine> linked, TcpNetwork network, FaultLog faults) {
        Map<InstanceId, Gauge> gauges = linked.map(Engine::gauges).orElse(Map.of());
        Optional<String> why = Optional.of(member.hasLeft() ? "this party has left the group" : STOPPED);
        List<String> names = member.group().epoch().names();
        List<PeerReport> peers = IntStream.range(0, names.size())
                .filter(party -> party != member.self())
                .mapToObj(peer -> {
                    Optional<Engine> engine = linked.filter(present -> present.isLinked(peer));
                    return new PeerReport(
                            peer,
                            names.get(peer),
                            engine.isPresent(),
                            linked.isPresent() ? network.problem(peer) : why,
                            engine.flatMap(present -> present.roundTripTo(peer)),
                            gauges.values().stream()
                                    .mapToLong(gauge -> gauge.lags().get(peer))
                                    .max()
                                    .orElse(0),
                            faults.count(names.get(peer)));
                })
                .toList();
        List<ChannelReport> channels = gauges.entrySet().stream()
                .map(each -> new ChannelReport(
                        each.getKey().name(),
                        each.getValue().position(),
                        each.getValue().backlogBytes(),
                        each.getValue().fastSlots(),
                        each.getValue().slowSlots()))
                .sorted(Comparator.comparing(ChannelReport::id))
                .toList();
        return new Outlook(
                member.name(),
                member.group().epoch().number(),
                member.group().verifier().quorums().allButFaulty(),
                isRunning,
                member.hasLeft(),
                peers,
                channels,
                0);
    }

    public boolean hasQuorum() {
        return isRunning
                && !hasLeft
                && 1 + peers.stream().filter(PeerReport::isLinked).count() >= quorum;
    }

    public int failuresToSpare() {
        return (isRunning && !hasLeft ? 1 : 0)
                + (int) peers.stream()
                        .filter(peer -> peer.isLinked() && peer.faults() == 0)
                        .count()
                - quorum;
    }

    Outlook withDiskBytes(long bytes) {
        return new Outlook(name, epoch, quorum, isRunning, hasLeft, peers, channels, bytes);
    }

    public Encoder write(Encoder out) {
        return out.number(VERSION)
                .text(name)
                .number(epoch)
                .number(quorum)
                .flag(isRunning)
                .flag(hasLeft)
                .list(peers, PeerReport::write)
                .list(channels.subList(0, Math.min(channels.size(), MAX_CHANNELS)), ChannelReport::write)
                .number(diskBytes);
    }
}
