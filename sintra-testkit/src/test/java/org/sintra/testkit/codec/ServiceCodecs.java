package org.sintra.testkit.codec;

import static net.jqwik.api.Combinators.combine;
import static org.sintra.testkit.codec.Values.bytes;
import static org.sintra.testkit.codec.Values.flags;
import static org.sintra.testkit.codec.Values.hashes;
import static org.sintra.testkit.codec.Values.numbers;
import static org.sintra.testkit.codec.Values.party;
import static org.sintra.testkit.codec.Values.payloads;
import static org.sintra.testkit.codec.Values.texts;

import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import org.sintra.internal.keys.ClientKeys;
import org.sintra.internal.machine.Quorums;
import org.sintra.service.internal.protocol.Answer;
import org.sintra.service.internal.protocol.Ask;
import org.sintra.service.internal.protocol.Bundle;
import org.sintra.service.internal.protocol.Entry;
import org.sintra.service.internal.protocol.Key;
import org.sintra.service.internal.protocol.Manifest;
import org.sintra.service.internal.protocol.Outcome;
import org.sintra.service.internal.protocol.Realm;
import org.sintra.service.internal.protocol.Refusal;
import org.sintra.service.internal.protocol.Request;
import org.sintra.service.internal.protocol.ServiceLimits;
import org.sintra.service.internal.protocol.SessionId;
import org.sintra.service.internal.protocol.Standing;
import org.sintra.service.internal.replica.DeedCodecs;
import org.sintra.service.internal.site.SiteCodecs;
import org.sintra.testkit.internal.world.DealtKeys;

/** What a service's clients and replicas send, and what they have ordered. */
public final class ServiceCodecs {
    static final int PARTIES = 4;

    private ServiceCodecs() {}

    public static List<Codec<?>> all() {
        return List.of(
                Codec.wire("ask", asks(), Ask::write, Ask::read),
                Codec.wire("answer", answers(), Answer::write, in -> Answer.read(in, PARTIES)),
                Codec.partial("entry", entries(), Entry::encode, Entry::decode),
                Codec.wire("manifest", manifests(), Manifest::write, in -> Manifest.read(in, PARTIES)),
                SiteCodecs.dispatch(),
                DeedCodecs.deed(bundles(), votes()));
    }

    /** The switches have no default, so a new kind does not compile without its generator. */
    private static Arbitrary<Ask> asks() {
        return Arbitraries.of(Ask.Tag.class).flatMap(tag -> switch (tag) {
            case WATCH -> combine(sessions(), numbers()).<Ask>as(Ask.Watch::new);
            case UNWATCH -> sessions().<Ask>map(Ask.Unwatch::new);
            case SUBMIT -> payloads().<Ask>map(Ask.Submit::new);
            case PEEK -> combine(numbers(), numbers(), payloads()).<Ask>as(Ask.Peek::new);
            case FETCH_OFFER -> numbers().<Ask>map(Ask.FetchOffer::new);
            case FETCH_CHUNK -> combine(numbers(), chunkIndexes()).<Ask>as(Ask.FetchChunk::new);
            case ENDORSE -> combine(numbers(), numbers(), hashes()).<Ask>as(Ask.Endorse::new);
            case DELIVER -> payloads().<Ask>map(Ask.Deliver::new);
            case CAST -> votes().<Ask>map(Ask.Cast::new);
            case SIGN -> combine(numbers(), hashes(), payloads().optional(0.5)).<Ask>as(Ask.Sign::new);
        });
    }

    private static Arbitrary<Answer> answers() {
        return Arbitraries.of(Answer.Tag.class).flatMap(tag -> switch (tag) {
            case REFUSED -> Arbitraries.of(Refusal.class).<Answer>map(Answer.Refused::new);
            case STATUS -> combine(flags(), numbers()).<Answer>as(Answer.Status::new);
            case RESULTS ->
                combine(sessions(), numbers(), few(outcomes()), flags()).<Answer>as(Answer.Results::new);
            case EXPIRED -> combine(sessions(), numbers()).<Answer>as(Answer.Expired::new);
            case PEEKED -> combine(numbers(), outcomes().optional(0.5)).<Answer>as(Answer.Peeked::new);
            case OFFER -> manifests().<Answer>map(Answer.Offer::new);
            case CHUNK -> combine(numbers(), chunkIndexes(), payloads()).<Answer>as(Answer.Chunk::new);
            case COUNTED -> Arbitraries.of(Standing.class).<Answer>map(Answer.Counted::new);
            case SIGNED ->
                combine(numbers(), numbers(), payloads().optional(0.5)).<Answer>as(Answer.Signed::new);
        });
    }

    private static Arbitrary<Entry> entries() {
        return Arbitraries.of(Entry.Tag.class).flatMap(tag -> switch (tag) {
            case BUNDLE -> bundles().<Entry>map(bundle -> bundle);
            case VOTE -> votes().<Entry>map(vote -> vote);
            case LETTER -> payloads().<Entry>map(Entry.Letter::new);
            case TICK -> numbers().<Entry>map(Entry.Tick::new);
            case WISH -> numbers().<Entry>map(Entry.Wish::new);
            case ATTESTATION -> combine(numbers(), hashes(), bytes(0, 64)).<Entry>as(Entry.Attestation::new);
        });
    }

    private static Arbitrary<Bundle> bundles() {
        ClientKeys client = DealtKeys.clients(DealtKeys.SERVICE_GROUP_NAME, new Quorums(PARTIES, 1))
                .get(0);
        Realm realm = new Realm(client.group(), "laws");
        Arbitrary<Long> counts = numbers().map(number -> number >> 2);
        Arbitrary<Bundle.Header> headers = combine(keys(), sessions(), counts, counts, numbers())
                .as((key, session, floor, more, seen) -> new Bundle.Header(key, session, floor, floor + more, seen));
        return combine(headers, few(combine(flags(), payloads()).as(Request::new)))
                .as((header, requests) -> Bundle.sign(realm, client.key(), header, requests));
    }

    private static Arbitrary<Manifest> manifests() {
        Arbitrary<Integer> sizes = Arbitraries.integers().between(1, ServiceLimits.CHUNK_BYTES);
        Arbitrary<Manifest.Signature> signatures =
                combine(party(PARTIES), bytes(0, 64)).as(Manifest.Signature::new);
        return combine(numbers(), sizes, sizes, few(hashes()), signatures.list().ofMaxSize(2))
                .as((position, chunkBytes, missing, chunks, signed) -> new Manifest(
                        position,
                        (long) chunks.size() * chunkBytes - missing % chunkBytes,
                        chunkBytes,
                        chunks,
                        signed));
    }

    private static Arbitrary<Entry.Vote> votes() {
        return combine(texts(0), keys().optional(0.5)).as(Entry.Vote::new);
    }

    private static Arbitrary<Outcome> outcomes() {
        return combine(numbers(), flags(), payloads()).as(Outcome::new);
    }

    private static Arbitrary<SessionId> sessions() {
        return bytes(SessionId.BYTES, SessionId.BYTES).map(SessionId::new);
    }

    private static Arbitrary<Key> keys() {
        return bytes(Key.BYTES, Key.BYTES).map(Key::new);
    }

    private static Arbitrary<Integer> chunkIndexes() {
        return Arbitraries.integers().between(0, ServiceLimits.MAX_CHUNKS - 1);
    }

    private static <T> Arbitrary<List<T>> few(Arbitrary<T> values) {
        return values.list().ofMinSize(1).ofMaxSize(3);
    }
}
