package org.sintra.testkit.internal.adversary;

import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import org.sintra.internal.machine.PartySet;
import org.sintra.testkit.internal.world.SimulatedNode;
import org.sintra.testkit.internal.world.Timeline;
import org.sintra.testkit.internal.world.World;

/** The ways in which a party can be faulty. A Byzantine one uses its real keys, and may read every packet. */
public enum Misbehaviour {
    /** It is honest until it stops for good, at any moment. */
    CRASH(Misbehaviour::crash),
    /** It is honest, but loses its disk once or twice and rejoins. */
    LOST_DISK(Misbehaviour::loseDisk),
    SILENCE(node -> node.setFilter((link, packet) -> List.of())),
    /** Two honest copies under one key, each with inputs of its own and half of the peers. */
    TWINS(Misbehaviour::twins),
    SELECTIVE_SENDING(Misbehaviour::sendSelectively),
    EQUIVOCATION(node -> node.setFilter(new Equivocator(node))),
    UNJUSTIFIED_VOTES(node -> node.setFilter(new UnjustifiedVoter(node))),
    BAD_SHARES(node -> node.setFilter(new ShareSpoiler(node))),
    FORGED_CERTIFICATES(node -> node.setFilter(new CertificateForger(node))),
    COIN_STEERING(CoinSteering::possess),
    FALSE_DECISIONS(FalseHerald::possess),
    FLOOD(node -> Flood.possess(node, Flood.USUAL_PACKETS)),

    FORKED_LANE(node -> node.setFilter(new LaneForker(node))),
    FORGED_BATCHES(node -> node.setFilter(new BatchForger(node))),
    WITHHELD_DATA(node -> node.setFilter(new Withholder(node))),
    /** Its proposals leave out one honest party's lane. */
    CENSORSHIP(node -> node.setFilter(CutTwister.censor(node))),
    /** Its proposals go back to batches that have been ordered. */
    STALE_PROPOSALS(node -> node.setFilter(CutTwister.backslider(node))),
    /** It proposes only just before the others would lose patience. */
    DAWDLING(node -> node.setFilter(new Dawdler(node))),
    /** It lies about its status and the past, and asks for everything. */
    FALSE_REPORTS(node -> node.setFilter(new FalseReporter(node))),
    SPLIT_LANE(node -> node.setFilter(new LaneSplitter(node))),
    PICKY_SENDING(node -> node.setFilter(new PickySender(node))),
    FALSE_SUPPLIES(node -> node.setFilter(new FalseProvider(node)));

    @SuppressWarnings("ImmutableEnumChecker") // The functions hold no state.
    private final Consumer<SimulatedNode> possession;

    Misbehaviour(Consumer<SimulatedNode> possession) {
        this.possession = possession;
    }

    public boolean isByzantine() {
        return this != CRASH && this != LOST_DISK;
    }

    /** Whether it tampers with the broadcasts and agreements that a reliable or consistent channel does without. */
    public boolean isForVotesOnly() {
        return compareTo(EQUIVOCATION) >= 0 && compareTo(FLOOD) < 0;
    }

    public boolean isForAtomicChannelsOnly() {
        return compareTo(FORKED_LANE) >= 0 && !isForFifoChannelsOnly();
    }

    public boolean isForFifoChannelsOnly() {
        return compareTo(SPLIT_LANE) >= 0;
    }

    /** Makes the node behave so. */
    public void possess(SimulatedNode node) {
        possession.accept(node);
    }

    private static void crash(SimulatedNode node) {
        World world = node.world();
        world.timeline()
                .after(world.random().nextLong(world.pick(List.of(1L, 50L, 500L)) * Timeline.MILLISECOND), node::crash);
    }

    private static void loseDisk(SimulatedNode node) {
        World world = node.world();
        for (int left = 1 + world.random().nextInt(2); left > 0; left--) {
            world.timeline().after(1 + world.random().nextLong(600 * Timeline.MILLISECOND), node::loseDisk);
        }
    }

    private static void twins(SimulatedNode node) {
        SimulatedNode twin = node.world().addTwin(node.party());
        if (node.world().random().nextInt(3) > 0) {
            node.shareInputWith(twin);
            twin.shareInputWith(node);
        }
    }

    private static void sendSelectively(SimulatedNode node) {
        Random random = node.world().random();
        PartySet slighted = PartySet.where(node.world().parties(), party -> random.nextBoolean());
        int lossesInTen = node.world().pick(List.of(2, 5, 10, 10));
        node.setFilter((link, packet) ->
                slighted.contains(link.peer()) && random.nextInt(10) < lossesInTen ? List.of() : List.of(packet));
    }
}
