package org.sintra.internal.link;

import static org.assertj.core.api.Assertions.assertThat;
import static org.sintra.internal.wire.Traffic.VOTES;

import java.io.IOException;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.sintra.internal.link.Rig.Party;
import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.Encoder;

final class BadFrameTest {
    private static final String WRONG_TAG = "a frame has a wrong tag";

    @RegisterExtension
    final Rig rig = new Rig();

    private Party party;
    private Wire wire;

    @BeforeEach
    void link() throws Exception {
        party = rig.start(1);
        wire = Wire.linkTo(rig, party);
    }

    @Test
    void aReplayedFrameClosesTheLink() throws IOException {
        Bytes frame = wire.seal(Frames.data("once"));
        wire.write(new Encoder()
                .fixed(frame)
                .fixed(frame)
                .fixed(wire.seal(Frames.data("after")))
                .toBytes());

        assertClosed(WRONG_TAG, Bytes.utf8("once"));
    }

    @Test
    void reorderedFramesCloseTheLink() throws IOException {
        Bytes first = wire.seal(Frames.data("first"));
        wire.write(new Encoder()
                .fixed(wire.seal(Frames.data("second")))
                .fixed(first)
                .toBytes());

        assertClosed(WRONG_TAG);
    }

    @Test
    void aReflectedFrameClosesTheLink() throws IOException {
        wire.write(wire.read(Frame.HEADER_BYTES + Long.BYTES));

        assertClosed(WRONG_TAG);
    }

    @Test
    void aFrameOfAnEarlierConnectionClosesTheLink() throws Exception {
        Bytes recorded = wire.seal(Frames.data("old"));
        wire = Wire.linkTo(rig, party);
        wire.write(recorded);

        assertClosed(WRONG_TAG);
    }

    @Test
    void aFrameUnderAnotherPairsKeyClosesTheLink() throws IOException {
        wire.write(Frames.seal(new FrameWriter(rig.config(1).pairKeys().apply(2)), Frames.data("forged")));

        assertClosed(WRONG_TAG);
    }

    @Test
    void aChangedPayloadClosesTheLink() throws IOException {
        wire.write(Frames.flip(wire.seal(Frames.data("buy 10")), Frame.HEADER_BYTES));

        assertClosed("a frame's payload does not match its digest");
    }

    @Test
    void anOversizeLengthClosesTheLink() throws IOException {
        wire.write(Frames.header(wire.keys.sending(), 0, Integer.MAX_VALUE));

        assertClosed("a DATA frame cannot have 2147483647 bytes");
    }

    @Test
    void aGuessedPongClosesTheLink() throws Exception {
        wire.send(Frame.control(Frame.Type.PONG, wire.next(Frame.Type.PING).value() + 1));

        assertClosed("a pong answers no ping");
        assertThat(party.heard().roundTrips).isEmpty();
    }

    private void assertClosed(String reason, Bytes... delivered) {
        rig.until(() -> wire.hasEnded() && !party.isUp(VOTES));
        assertThat(party.packets(VOTES)).containsExactly(delivered);
        assertThat(rig.log)
                .singleElement()
                .asString()
                .startsWith("WARN Closed a link with \"p0\"")
                .contains(reason);
    }
}
