package org.sintra.internal.link;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.sintra.internal.link.Frames.data;
import static org.sintra.internal.link.Frames.flip;
import static org.sintra.internal.link.Frames.header;
import static org.sintra.internal.link.Frames.input;
import static org.sintra.internal.link.Frames.random;
import static org.sintra.internal.link.Frames.seal;
import static org.sintra.internal.link.Frames.sha256;

import io.netty.buffer.ByteBuf;
import java.util.ArrayList;
import java.util.List;
import javax.crypto.SecretKey;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.sintra.internal.net.Packet;
import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.Limits;
import org.sintra.internal.wire.MalformedException;
import org.sintra.internal.wire.Parts;

final class FrameCodecTest {
    private static final SecretKey KEY = Configs.key("frames");

    private final FrameWriter writer = new FrameWriter(KEY);
    private final FrameReader reader = new FrameReader(KEY);

    /** The expected value was worked out from the documented format with Python's hmac and hashlib. */
    @Test
    void framesHaveTheDocumentedFormat() {
        Bytes stream = seal(
                writer,
                data("vote"),
                divided("bat", "ch"),
                Frame.control(Frame.Type.KEEP_ALIVE, 9),
                Frame.control(Frame.Type.PING, 9),
                Frame.control(Frame.Type.PONG, 9));

        assertThat(sha256(stream)).isEqualTo("485d278fe8840fe51f86cd6f41337dc9c98091d98ad70b8865e6ddc341ed3e7b");
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 72, 73, 74, 4096, 1 << 21})
    void framesSurviveAnySplitOfTheStream(int pieceBytes) throws MalformedException {
        List<Bytes> packets =
                List.of(Bytes.EMPTY, random(1, 1), random(Limits.MAX_PACKET_BYTES, 2), random(500, 3), Bytes.EMPTY);
        ByteBuf stream = input(seal(writer, packets.stream().map(Frames::data).toArray(Frame[]::new)));

        List<Bytes> read = new ArrayList<>();
        while (stream.isReadable()) {
            ByteBuf piece = stream.readSlice(Math.min(pieceBytes, stream.readableBytes()));
            for (Frame frame = reader.read(piece); frame != null; frame = reader.read(piece)) {
                read.add(frame.payload().bytes());
            }
        }

        assertThat(read).isEqualTo(packets);
    }

    @Test
    void aChangeToAnyByteIsRefusedWithoutWaitingForMore() {
        Bytes frame = seal(writer, divided("vo", "te"));
        for (int i = 0; i < frame.size(); i++) {
            ByteBuf changed = input(flip(frame, i));
            assertThatThrownBy(() -> new FrameReader(KEY).read(changed), "byte %s", i)
                    .isInstanceOf(MalformedException.class);
        }
    }

    @Test
    void aFrameIsValidInOnePlaceOnly() throws MalformedException {
        Bytes first = seal(writer, data("vote"));
        Bytes second = seal(writer, data("vote"));

        assertThat(reader.read(input(first))).isNotNull();
        assertThatThrownBy(() -> reader.read(input(first))).hasMessage("a frame has a wrong tag");
        assertThatThrownBy(() -> new FrameReader(KEY).read(input(second))).hasMessage("a frame has a wrong tag");
    }

    @ParameterizedTest
    @ValueSource(ints = {Limits.MAX_PACKET_BYTES + 1, Integer.MAX_VALUE, Integer.MIN_VALUE, -1})
    void anOversizeLengthIsRefusedEvenUnderTheRightKey(int length) {
        assertThatThrownBy(() -> reader.read(input(header(KEY, 0, length))))
                .hasMessage("a DATA frame cannot have %s bytes", Integer.toUnsignedString(length));
    }

    @ParameterizedTest
    @CsvSource({
        "1, 7, a KEEP_ALIVE frame cannot have 7 bytes",
        "2, 9, a PING frame cannot have 9 bytes",
        "3, 0, a PONG frame cannot have 0 bytes",
        "255, 8, a frame has the unknown type 255"
    })
    void controlFramesHaveAKnownTypeAndOneLength(int type, int length, String message) {
        assertThatThrownBy(() -> reader.read(input(header(KEY, type, length)))).hasMessage(message);
    }

    @ParameterizedTest
    @CsvSource({"0, 9, 10", "0, 9, -1", "2, 8, 1"})
    void aBodyIsPartOfAPacketOrRefused(int type, int length, int bodyLength) {
        assertThatThrownBy(() -> reader.read(input(header(KEY, type, length, bodyLength))))
                .hasMessageEndingWith("bytes cannot have a body of " + Integer.toUnsignedString(bodyLength));
    }

    @Test
    void aPacketArrivesDividedAsItWasSent() throws MalformedException {
        Frame frame = divided("bat", "ch");

        assertThat(reader.read(input(seal(writer, frame))).payload().parts())
                .isEqualTo(frame.payload().parts());
    }

    private static Frame divided(String head, String body) {
        return new Frame(Frame.Type.DATA, new Packet(new Parts(Bytes.utf8(head), Bytes.utf8(body))));
    }
}
