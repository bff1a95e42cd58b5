package org.sintra.service.internal.site;

import static net.jqwik.api.Combinators.combine;
import static org.sintra.testkit.codec.Values.flags;
import static org.sintra.testkit.codec.Values.numbers;
import static org.sintra.testkit.codec.Values.party;
import static org.sintra.testkit.codec.Values.payloads;

import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import org.sintra.internal.wire.Decoder;
import org.sintra.testkit.codec.Codec;

/** What sites send to each other. */
public final class SiteCodecs {
    private static final int SITES = 3;

    private SiteCodecs() {}

    public static Codec<?> dispatch() {
        Arbitrary<Progress> progress = combine(numbers(), flags(), numbers(), numbers(), numbers(), numbers())
                .as(Progress::new);
        Arbitrary<Dispatch.Stamp> stamps =
                combine(numbers(), flags(), numbers()).as(Dispatch.Stamp::new);
        return Codec.of(
                        "dispatch",
                        combine(party(SITES), progress, flags(), stamps.list().ofSize(SITES), bodies())
                                .as(Dispatch::new),
                        Dispatch::encode,
                        input -> Decoder.decode(input, in -> Dispatch.read(in, SITES)))
                .comparedBy(each ->
                        List.of(each.from(), each.progress(), each.suspects(), each.stamps(), fieldsOf(each.body())));
    }

    private static Arbitrary<Body> bodies() {
        Arbitrary<Batch> batches = combine(party(SITES), numbers(), payloads())
                .as(Update::new)
                .list()
                .ofMinSize(1)
                .ofMaxSize(3)
                .map(Batch::new);
        return Arbitraries.of(Body.Tag.class).flatMap(tag -> switch (tag) {
            case STATUS -> Arbitraries.<Body>just(new Body.Status());
            case PROBE -> Arbitraries.<Body>just(new Body.Probe());
            case FORWARD -> batches.<Body>map(Body.Forward::new);
            case SLOT -> combine(numbers(), numbers(), batches).<Body>as(Body.Slot::new);
            case PROMISE -> Arbitraries.<Body>just(new Body.Promise());
            case PART -> combine(numbers(), numbers(), numbers(), payloads()).<Body>as(Body.Part::new);
        });
    }

    /** A batch equals only itself. */
    private static Object fieldsOf(Body body) {
        if (body instanceof Body.Slot slot) {
            return List.of(slot.number(), slot.view(), slot.batch().updates);
        }
        return body instanceof Body.Forward forward ? forward.batch().updates : body;
    }
}
