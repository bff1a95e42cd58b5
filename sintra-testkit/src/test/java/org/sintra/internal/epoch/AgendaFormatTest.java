package org.sintra.internal.epoch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Collections;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.sintra.internal.keys.KeyCodecs;
import org.sintra.internal.keys.Seed;
import org.sintra.internal.keys.Stake;
import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.Encoder;
import org.sintra.internal.wire.Hash;
import org.sintra.internal.wire.MalformedException;

class AgendaFormatTest {
    @Test
    void oneOfEachIsRead() throws MalformedException {
        assertThat(Agenda.decode(agenda(1, 1, 1)).encode()).isEqualTo(agenda(1, 1, 1));
    }

    @ParameterizedTest
    @CsvSource({"2, 1, 1", "1, 2, 1", "1, 1, 2"})
    void aRepeatIsRefused(int approvals, int seeds, int stakes) {
        assertThatThrownBy(() -> Agenda.decode(agenda(approvals, seeds, stakes)))
                .isInstanceOf(MalformedException.class);
    }

    private static Bytes agenda(int approvals, int seeds, int stakes) {
        Stake stake = KeyCodecs.members(1).get(0).secrets().stake().orElseThrow();
        return new Encoder()
                .number(0)
                .number(0)
                .flag(false)
                .number(0)
                .list(Collections.nCopies(approvals, Motion.REFRESH), (motion, out) -> out.fixed(motion.encode()))
                .number(0)
                .list(
                        Collections.nCopies(seeds, Seed.draw(new Random(0))),
                        (seed, out) -> seed.write(out.hash(Hash.of())))
                .number(0)
                .list(Collections.nCopies(stakes, stake), Stake::write)
                .flag(false)
                .toBytes();
    }
}
