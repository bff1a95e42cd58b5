package org.sintra.internal.link;

import static org.assertj.core.api.Assertions.assertThat;
import static org.sintra.internal.wire.Traffic.BULK;
import static org.sintra.internal.wire.Traffic.VOTES;

import io.netty.handler.ssl.SslHandler;
import java.io.IOException;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.sintra.CapturedLog;
import org.sintra.crypto.SigningKey;
import org.sintra.internal.wire.Bytes;

final class LinkTlsTest {
    @RegisterExtension
    final Rig rig = new Rig();

    private final List<SigningKey> keys = Stream.generate(() -> SigningKey.generate(new SecureRandom()))
            .limit(2)
            .toList();

    @Test
    void aLinkThatIsDroppedWithAFullQueueGoesQuietlyAndComesBack() throws IOException {
        Rig.Party sender = start(0);
        Rig.Party receiver = start(1);
        rig.untilLinked(sender, receiver);
        sender.send(BULK, Bytes.utf8("encrypted by now"));
        rig.until(() -> !receiver.packets(BULK).isEmpty());

        List<String> logged = new ArrayList<>();
        CapturedLog capture = new CapturedLog(SslHandler.class, logged::add);
        try (capture) {
            Bytes mebibyte = Bytes.wrap(new byte[1 << 20]);
            for (long sent = 0; sent < 2L * LinkLimits.MAX_QUEUED_BYTES; sent += 1 << 20) {
                sender.send(BULK, mebibyte);
            }
            rig.ticker.advanceMillis(25);
            rig.until(() -> !sender.isUp(BULK));
            rig.pass(Duration.ofSeconds(2));
            rig.passUntil(() -> sender.isUp(BULK) && receiver.isUp(BULK));
        }

        assertThat(logged).isEmpty();
    }

    @Test
    void aPeerThatSpeaksNoTlsBehindTheHandshakeIsWarnedOf() throws Exception {
        Rig.Party party = start(1);
        Wire wire = Wire.linkTo(rig, party);

        wire.send(Frame.control(Frame.Type.PING, 1));
        rig.until(() -> !party.isUp(VOTES));

        assertThat(rig.log)
                .singleElement()
                .asString()
                .startsWith("WARN Closed a link with")
                .contains("TLS failed");
    }

    private Rig.Party start(int party) throws IOException {
        LinkConfig plain = rig.config(party);
        LinkTls tls = new LinkTls(
                keys.get(party), keys.stream().map(SigningKey::verifyingKey).toList());
        return rig.start(new LinkConfig(
                party,
                plain.groupId(),
                plain.epoch(),
                plain.fingerprint(),
                plain.parties(),
                plain.pairKeys(),
                Optional.of(tls)));
    }
}
