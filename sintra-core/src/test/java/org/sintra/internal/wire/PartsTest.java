package org.sintra.internal.wire;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

class PartsTest {
    private static final Bytes LARGE = Bytes.utf8("x".repeat(4096));

    @Test
    void aLargeValueAtTheEndIsNeverCopied() throws MalformedException {
        Decoder in = new Decoder(new Encoder().number(7).bytes(LARGE).toParts());

        assertThat(in.number()).isEqualTo(7);
        assertThat(in.bytes(LARGE.size())).isSameAs(LARGE);
        in.end();
    }

    @Test
    void whatFollowsALargeValueStaysBehindIt() {
        Parts parts = new Encoder().fixed(LARGE).fixed(LARGE).number('y').toParts();

        assertThat(parts.joined()).isEqualTo(Bytes.utf8("x".repeat(2 * LARGE.size()) + "y"));
    }

    @Test
    void whereAPeerDividesAnEncodingChangesNothing() throws MalformedException {
        byte[] whole = new Encoder()
                .number(300)
                .text("ab")
                .bytes(Bytes.EMPTY)
                .text("cde")
                .toBytes()
                .unwrap();
        for (int cut = 0; cut <= whole.length; cut++) {
            Decoder in = new Decoder(new Parts(
                    Bytes.wrap(Arrays.copyOf(whole, cut)), Bytes.wrap(Arrays.copyOfRange(whole, cut, whole.length))));

            assertThat(List.of(in.number(), in.text(9), in.bytes(9))).containsExactly(300L, "ab", Bytes.EMPTY);
            assertThatThrownBy(in::end).hasMessage("4 bytes follow the end");
            assertThat(in.text(9)).isEqualTo("cde");
            assertThat(in.offset()).isEqualTo(whole.length);
            assertThatThrownBy(in::number).hasMessage("the input is cut short");
        }
    }
}
