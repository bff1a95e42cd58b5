package org.sintra.service.internal.kv;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.Decoder;
import org.sintra.internal.wire.MalformedException;
import org.sintra.service.internal.kv.Reply.Status;

class KeyValueStoreTest {
    private static final Bytes KEY = Bytes.utf8("k");
    private static final Bytes A = Bytes.utf8("a");
    private static final Bytes B = Bytes.utf8("b");
    private static final Bytes LARGE = Bytes.wrap(new byte[Command.MAX_VALUE_BYTES]);

    /** A snapshot of version 1, of {"": "a", "k": "", 0xff: "b"}. Every later release must read it. */
    private static final byte[] SAMPLE = HexFormat.of()
            .parseHex("53494e5452414b56" + "00000001" + "00000003" + "000000000000000161" + "000000016b00000000"
                    + "00000001ff0000000162");

    private final KeyValueStore store = new KeyValueStore();

    @Test
    void eachCommandDoesWhatItSays() throws Exception {
        assertThat(run(Command.get(KEY)).status()).isEqualTo(Status.MISSING);
        assertThat(run(Command.cas(KEY, Bytes.EMPTY, A)).status()).isEqualTo(Status.MISSING);
        assertThat(run(Command.put(KEY, A)).status()).isEqualTo(Status.OK);
        assertThat(run(Command.cas(KEY, B, B)).status()).isEqualTo(Status.DIFFERS);
        assertThat(run(Command.get(KEY))).isEqualTo(new Reply(Status.OK, A));
        assertThat(run(Command.cas(KEY, A, B)).status()).isEqualTo(Status.OK);
        assertThat(run(Command.get(KEY))).isEqualTo(new Reply(Status.OK, B));
        assertThat(run(Command.delete(KEY)).status()).isEqualTo(Status.OK);
        assertThat(run(Command.delete(KEY)).status()).isEqualTo(Status.MISSING);
    }

    @Test
    void aChangeThatComesAsAQueryOrIsMalformedChangesNothing() throws Exception {
        byte[] unreadable = Reply.of(Status.UNREADABLE).encode().unwrap();
        assertThat(store.query(Command.put(KEY, A).encode().unwrap())).isEqualTo(unreadable);
        for (String bad : List.of("", "0201016b0161", "0104016b", "0101016b", "0101016b016100")) {
            assertThat(store.apply(HexFormat.of().parseHex(bad))).as(bad).isEqualTo(unreadable);
        }
        assertThat(snapshotOf(store)).isEqualTo(snapshotOf(new KeyValueStore()));
    }

    @Test
    void aFullStoreTakesOnlyWhatFitsAlsoAfterARestore() throws Exception {
        for (int i = 0; i < 255; i++) {
            assertThat(run(Command.put(Bytes.utf8("" + i), LARGE)).status()).isEqualTo(Status.OK);
        }
        assertThat(run(Command.put(KEY, LARGE)).status()).isEqualTo(Status.FULL);
        store.readSnapshot(new ByteArrayInputStream(snapshotOf(store)));

        assertThat(run(Command.put(KEY, A)).status()).isEqualTo(Status.OK);
        assertThat(run(Command.cas(KEY, A, LARGE)).status()).isEqualTo(Status.FULL);
        assertThat(run(Command.get(KEY)).value()).isEqualTo(A);
        assertThat(run(Command.put(Bytes.utf8("0"), LARGE)).status()).isEqualTo(Status.OK);
        assertThat(run(Command.delete(Bytes.utf8("0"))).status()).isEqualTo(Status.OK);
        assertThat(run(Command.put(KEY, LARGE)).status()).isEqualTo(Status.OK);
    }

    @Test
    void versionOneIsReadAndWrittenAsItWasStored() throws Exception {
        for (String put : List.of("010101ff0162", "0101016b0162", "0103016b016200", "0101000161")) {
            assertThat(store.apply(HexFormat.of().parseHex(put))).as(put).containsExactly(1, 0);
        }
        assertThat(snapshotOf(store)).isEqualTo(SAMPLE);

        run(Command.put(A, A));
        store.readSnapshot(new ByteArrayInputStream(SAMPLE));
        assertThat(snapshotOf(store)).isEqualTo(SAMPLE);
    }

    @Test
    void aCutSnapshotIsRefusedAndAChangedOneIsNeverMisread() throws Exception {
        for (int at = 0; at < SAMPLE.length; at++) {
            byte[] cut = Arrays.copyOf(SAMPLE, at);
            assertThatThrownBy(() -> store.readSnapshot(new ByteArrayInputStream(cut)))
                    .isInstanceOf(IOException.class);
            byte[] changed = SAMPLE.clone();
            changed[at] ^= (byte) 0x80;
            try {
                store.readSnapshot(new ByteArrayInputStream(changed));
            } catch (IOException refused) {
                continue;
            }
            assertThat(snapshotOf(store)).isEqualTo(changed);
        }
    }

    private Reply run(Command command) throws MalformedException {
        byte[] request = command.encode().unwrap();
        return Decoder.decode(Bytes.wrap(command.isQuery() ? store.query(request) : store.apply(request)), Reply::read);
    }

    private static byte[] snapshotOf(KeyValueStore store) throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        store.writeSnapshot(out);
        return out.toByteArray();
    }
}
