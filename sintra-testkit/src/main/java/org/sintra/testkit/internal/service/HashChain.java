package org.sintra.testkit.internal.service;

import static com.google.common.base.Preconditions.checkArgument;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.Optional;
import java.util.Random;
import java.util.function.Function;
import org.sintra.internal.wire.Hash;
import org.sintra.service.StateMachine;
import org.sintra.service.internal.protocol.ServiceLimits;

/** The state machine of the simulator's own runs. Each result depends on every command before it, and on who sent that. */
public final class HashChain implements StateMachine {
    private static final int FAILING = 0;

    private final int resultBytes;
    private byte[] state = new byte[Hash.BYTES];

    private HashChain(int resultBytes) {
        this.resultBytes = resultBytes;
    }

    /** In a few runs the results are so large that they fill sessions. */
    public static Subject subject(Random random) {
        boolean isBulky = random.nextInt(40) == 0;
        return isBulky
                ? subject(ServiceLimits.MAX_PAYLOAD_BYTES, ServiceLimits.CHUNK_BYTES)
                : subject(8, 32 << random.nextInt(4));
    }

    public static Subject subject(int resultBytes, int chunkBytes) {
        Function<Random, byte[]> payloads = source -> new byte[] {(byte) source.nextInt(16)};
        return new Subject(() -> new HashChain(resultBytes), payloads, Optional.of(payloads), chunkBytes);
    }

    @Override
    public byte[] apply(String client, byte[] command) {
        state = hashWith(client.getBytes(UTF_8));
        return apply(command);
    }

    @Override
    public byte[] apply(byte[] command) {
        state = hashWith(command);
        checkArgument(command[0] != FAILING);
        return Arrays.copyOf(state, resultBytes);
    }

    @Override
    public byte[] query(byte[] query) {
        return hashWith(query);
    }

    @Override
    public void writeSnapshot(OutputStream out) throws IOException {
        out.write(state);
    }

    @Override
    public void readSnapshot(InputStream in) throws IOException {
        state = in.readNBytes(Hash.BYTES);
    }

    private byte[] hashWith(byte[] more) {
        return Hashing.sha256()
                .newHasher()
                .putBytes(state)
                .putBytes(more)
                .hash()
                .asBytes();
    }
}
