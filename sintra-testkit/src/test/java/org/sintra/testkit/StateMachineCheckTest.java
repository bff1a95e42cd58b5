package org.sintra.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.primitives.Longs;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.sintra.service.StateMachine;

class StateMachineCheckTest {
    /** Adds numbers up, and answers a command with the sum and the number before. */
    private static class Adder implements StateMachine {
        long sum;
        byte last;

        @Override
        public byte[] apply(byte[] command) {
            sum += command[0];
            byte[] result = (sum + " after " + last).getBytes(UTF_8);
            last = command[0];
            return result;
        }

        @Override
        public byte[] query(byte[] query) {
            return Longs.toByteArray(sum);
        }

        @Override
        public void writeSnapshot(OutputStream out) throws IOException {
            out.write(Longs.toByteArray(sum));
            out.write(last);
        }

        @Override
        public void readSnapshot(InputStream in) throws IOException {
            sum = new DataInputStream(in).readLong();
            last = (byte) in.read();
        }
    }

    @Test
    void aSoundMachinePasses() {
        assertThatCode(() -> check(Adder::new).run(2)).doesNotThrowAnyException();
    }

    @Test
    void aMachineThatIsNotDeterministicIsCaught() {
        AtomicLong clock = new AtomicLong();
        assertCaught("determinism: after the same commands", () -> new Adder() {
            @Override
            public byte[] apply(byte[] command) {
                sum += clock.incrementAndGet();
                return new byte[0];
            }
        });
    }

    @Test
    void aSnapshotThatForgetsAFieldIsCaught() {
        assertCaught("snapshots: one leaves something out", () -> new Adder() {
            @Override
            public void writeSnapshot(OutputStream out) throws IOException {
                out.write(Longs.toByteArray(sum));
                out.write(0);
            }
        });
    }

    @Test
    void aQueryThatChangesTheStateIsCaught() {
        assertCaught("queries: query", () -> new Adder() {
            @Override
            public byte[] query(byte[] query) {
                return Longs.toByteArray(sum++);
            }
        });
    }

    @Test
    void anAssertionInTheMachineGetsItsSeed() {
        assertCaught("java.lang.AssertionError: overdrawn", () -> new Adder() {
            @Override
            public byte[] apply(byte[] command) {
                throw new AssertionError("overdrawn");
            }
        });
    }

    private static void assertCaught(String cause, Supplier<StateMachine> machines) {
        assertThatThrownBy(() -> check(machines).run(5))
                .isInstanceOf(AssertionError.class)
                .hasMessageMatching("seed \\d fails on " + Pattern.quote(cause) + ".*");
    }

    private static StateMachineCheck check(Supplier<StateMachine> machines) {
        return StateMachineCheck.of(machines, random -> new byte[] {(byte) (1 + random.nextInt(100))})
                .withQueries(random -> new byte[0]);
    }
}
