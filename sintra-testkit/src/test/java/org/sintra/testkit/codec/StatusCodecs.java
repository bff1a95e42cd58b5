package org.sintra.testkit.codec;

import static net.jqwik.api.Combinators.combine;
import static org.sintra.testkit.codec.Values.flags;
import static org.sintra.testkit.codec.Values.numbers;
import static org.sintra.testkit.codec.Values.party;
import static org.sintra.testkit.codec.Values.texts;

import java.time.Duration;
import java.util.List;
import net.jqwik.api.Arbitrary;
import org.sintra.internal.node.ChannelReport;
import org.sintra.internal.node.Outlook;
import org.sintra.internal.node.PeerReport;

/** What a party tells its operator. */
final class StatusCodecs {
    private StatusCodecs() {}

    static List<Codec<?>> all() {
        Arbitrary<PeerReport> peers = combine(
                        party(4),
                        texts(0),
                        flags(),
                        texts(0).optional(0.5),
                        numbers().map(Duration::ofNanos).optional(0.5),
                        numbers(),
                        numbers())
                .as(PeerReport::new);
        Arbitrary<ChannelReport> channels =
                combine(texts(0), numbers(), numbers(), numbers(), numbers()).as(ChannelReport::new);
        return List.of(Codec.wire(
                "status",
                combine(
                                texts(0),
                                numbers(),
                                party(4),
                                flags(),
                                flags(),
                                peers.list().ofMaxSize(2),
                                channels.list().ofMaxSize(2),
                                numbers())
                        .as(Outlook::new),
                Outlook::write,
                Outlook::read));
    }
}
