package org.sintra.service.internal.replica;

import static net.jqwik.api.Combinators.combine;
import static org.sintra.testkit.codec.Values.numbers;
import static org.sintra.testkit.codec.Values.party;

import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import org.sintra.internal.machine.Quorums;
import org.sintra.internal.wire.Limits;
import org.sintra.service.internal.protocol.Bundle;
import org.sintra.service.internal.protocol.Entry;
import org.sintra.testkit.codec.Codec;

/** What sites have each other execute. */
public final class DeedCodecs {
    private DeedCodecs() {}

    public static Codec<?> deed(Arbitrary<Bundle> bundles, Arbitrary<Entry.Vote> votes) {
        Arbitrary<Deed.Electorate> electorates = combine(
                        numbers(), Arbitraries.integers().between(1, Limits.MAX_PARTIES))
                .as((term, parties) -> new Deed.Electorate(term, new Quorums(parties, (parties - 1) / 3)));
        Arbitrary<Deed> deeds = Arbitraries.of(Deed.Tag.class).flatMap(tag -> switch (tag) {
            case REQUESTS -> bundles.<Deed>map(bundle -> new Deed.Requests(bundle.header(), bundle.requests()));
            case VOTE ->
                combine(electorates, party(Limits.MAX_PARTIES), numbers(), votes)
                        .<Deed>as(Deed.Vote::new);
        });
        return Codec.partial("deed", deeds, Deed::encode, Deed::decode);
    }
}
