package org.sintra.channel.internal.atomic;

import static net.jqwik.api.Arbitraries.oneOf;
import static net.jqwik.api.Combinators.combine;
import static org.sintra.testkit.codec.Values.flags;
import static org.sintra.testkit.codec.Values.hashes;
import static org.sintra.testkit.codec.Values.numbers;
import static org.sintra.testkit.codec.Values.party;
import static org.sintra.testkit.codec.Values.payloads;

import java.util.List;
import java.util.Map;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import org.sintra.channel.internal.lane.Batch;
import org.sintra.channel.internal.lane.Content;
import org.sintra.channel.internal.lane.Messages;
import org.sintra.channel.internal.lane.Sealed;
import org.sintra.channel.internal.lane.Tip;
import org.sintra.internal.keys.KeyCodecs;
import org.sintra.internal.keys.Membership;
import org.sintra.internal.machine.Ciphertext;
import org.sintra.internal.machine.InstanceId;
import org.sintra.internal.machine.InstanceKind;
import org.sintra.internal.machine.Message;
import org.sintra.internal.machine.Quorums;
import org.sintra.internal.machine.Scope;
import org.sintra.internal.multivalued.UncheckedDecision;
import org.sintra.testkit.codec.Codec;
import org.sintra.testkit.codec.MessageGenerators;
import org.sintra.testkit.codec.Values;

/** The formats of the atomic and the secure channel. */
public final class ChannelCodecs {
    private ChannelCodecs() {}

    public static List<Codec<?>> all(int parties) {
        Arbitrary<Cut> cuts = combine(
                        hashes(),
                        tips().list().ofSize(parties),
                        comebacks(parties).list().ofMaxSize(2),
                        numbers(),
                        Values.flags())
                .as(Cut::new);
        return List.of(
                Codec.wire("tip", tips(), Tip::write, Tip::read),
                Codec.wire(
                                "batch",
                                oneOf(batches(parties, false), batches(parties, true)),
                                Batch::write,
                                in -> Batch.read(in, parties))
                        .comparedBy(batch -> List.of(batch, batch.messageCount(), batch.content())),
                Codec.partial("cut", cuts, Cut::encode, input -> Cut.decode(input, parties)),
                Codec.wire("rota", rotas(parties), Rota::write, in -> Rota.read(in, parties)),
                Codec.wire("channel state", states(parties), ChannelState::write, in -> ChannelState.read(in, parties)),
                Codec.wire(
                        "channel message",
                        messages(parties, false),
                        Message::write,
                        in -> ChannelMessage.read(in, parties, false)),
                Codec.wire(
                        "secure channel message",
                        messages(parties, true),
                        Message::write,
                        in -> ChannelMessage.read(in, parties, true)));
    }

    public static Arbitrary<ChannelMessage> messages(int parties, boolean isSecure) {
        Arbitrary<Unsealing.Share> shares = combine(party(parties), payloads()).as(Unsealing.Share::new);
        Arbitrary<Unsealing> unsealings = combine(
                        shares.list().ofMaxSize(1), Values.bytes(0, 65).list().ofMaxSize(2))
                .as(Unsealing::new);
        Arbitrary<Trail.Stretch> stretches =
                combine(trails(), hashes().list().ofMaxSize(3)).as(Trail.Stretch::new);
        Arbitrary<ChannelMessage.Errand> errands = Arbitraries.of(ChannelMessage.Errand.class);
        Arbitrary<UncheckedDecision> decisions = MessageGenerators.decisions(parties);
        Arbitrary<ChannelMessage> ofSecrecy = oneOf(
                stretches.map(Kept.Remembered::new),
                combine(numbers(), shares).as(ChannelMessage.Released::new),
                numbers().map(ChannelMessage.FetchShares::new),
                combine(numbers(), flags(), shares).as(ChannelMessage.Relayed::new));
        Arbitrary<ChannelMessage> shared = oneOf(
                batches(parties, isSecure).map(ChannelMessage.Streamed::new),
                combine(numbers(), MessageGenerators.multiValued(parties)).as(ChannelMessage.InSlot::new),
                combine(numbers(), numbers(), numbers(), tips().list().ofSize(parties))
                        .as(ChannelMessage.Status::new),
                combine(numbers(), errands, party(parties), tips(), numbers()).as(ChannelMessage.Fetch::new),
                combine(
                                numbers(),
                                errands,
                                batches(parties, isSecure).list().ofMinSize(1).ofMaxSize(3))
                        .as(ChannelMessage.Supply::new),
                combine(numbers(), numbers().list().ofSize(parties)).as(ChannelMessage.Pull::new),
                combine(numbers(), decisions).as(ChannelMessage.Replay::new),
                numbers().map(ChannelMessage.More::new),
                comebacks(parties).map(ChannelMessage.Returning::new),
                combine(states(parties), numbers()).as(Kept.Reached::new),
                combine(states(parties), decisions, tips().list().ofMaxSize(2), unsealings)
                        .as(Kept.Settled::new),
                combine(states(parties), decisions, stretches).as(ChannelMessage.Checkpoint::new));
        return isSecure ? oneOf(shared, ofSecrecy) : shared;
    }

    public static Arbitrary<Ciphertext> ciphertexts() {
        return combine(Values.bytes(0, 8), Values.bytes(2, 40)).as(Ciphertext::new);
    }

    private static Arbitrary<Trail> trails() {
        return combine(numbers(), hashes()).as(Trail::new);
    }

    private static Arbitrary<Comeback.Life> lives() {
        return combine(numbers(), Values.bytes(0, 4)).as(Comeback.Life::new);
    }

    private static Arbitrary<Comeback> comebacks(int parties) {
        return combine(party(parties), lives(), payloads()).as(Comeback::new);
    }

    public static Arbitrary<Tip> tips() {
        return combine(numbers(), hashes()).as(Tip::new);
    }

    public static Arbitrary<Batch> batches(int parties, boolean isSecure) {
        Arbitrary<Content> contents = isSecure
                ? oneOf(ciphertexts().map(Sealed::byOutsider), ciphertexts().map(each -> Sealed.byMember(2, each)))
                : payloads().list().ofMaxSize(3).map(Messages::of);
        List<Membership> members = KeyCodecs.members(parties);
        Scope channel = new InstanceId("orders").scope(InstanceKind.ATOMIC_CHANNEL);
        Arbitrary<Tip> parents = tips().filter(tip -> tip.number() < Long.MAX_VALUE);
        return combine(party(parties), parents, contents, flags())
                .as((lane, parent, content, closes) ->
                        Batch.sign(members.get(lane).keyring(), channel, parent, content, closes));
    }

    private static Arbitrary<Rota> rotas(int parties) {
        return combine(
                        party(parties),
                        Arbitraries.integers()
                                .between(0, Rota.MAX_LOSSES)
                                .list()
                                .ofSize(parties),
                        combine(party(parties), numbers())
                                .as(Rota.Absence::new)
                                .list()
                                .ofMaxSize(Quorums.mostFaults(parties)))
                .as(Rota::new);
    }

    private static Arbitrary<ChannelState> states(int parties) {
        return combine(
                        combine(numbers().list().ofSize(3), Values.flags()).as(Map::entry),
                        numbers(),
                        tips().list().ofSize(parties),
                        numbers().list().ofSize(parties),
                        rotas(parties),
                        Values.partySets(parties),
                        lives().list().ofSize(parties),
                        trails())
                .as((head, position, tips, counts, rota, votes, lives, trail) -> new ChannelState(
                        head.getKey().get(0),
                        head.getKey().get(1),
                        head.getValue(),
                        head.getKey().get(2),
                        position,
                        tips,
                        counts,
                        rota,
                        votes,
                        lives,
                        trail));
    }
}
