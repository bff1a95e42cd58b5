package org.sintra.cli.pipe;

import java.util.concurrent.CompletableFuture;
import org.sintra.Protocol;
import org.sintra.channel.Channel;
import org.sintra.channel.SecureAtomicChannel;
import org.sintra.cli.io.CiphertextLine;

/** How a line of input gets into the channel. A line that cannot is refused with an {@link IllegalArgumentException}. */
sealed interface Intake {
    int maxLineBytes();

    void send(byte[] line) throws InterruptedException;

    CompletableFuture<Long> sendAsync(byte[] line);

    /** Each line is a message. */
    record Messages(Channel channel) implements Intake {
        @Override
        public int maxLineBytes() {
            return Protocol.MAX_PAYLOAD_BYTES;
        }

        @Override
        public void send(byte[] line) throws InterruptedException {
            channel.send(line);
        }

        @Override
        public CompletableFuture<Long> sendAsync(byte[] line) {
            return channel.sendAsync(line);
        }
    }

    /** Each line is what {@code sintra encrypt} wrote. */
    record Ciphertexts(SecureAtomicChannel channel) implements Intake {
        @Override
        public int maxLineBytes() {
            return CiphertextLine.MAX_BYTES;
        }

        @Override
        public void send(byte[] line) throws InterruptedException {
            channel.sendCiphertext(CiphertextLine.parse(line));
        }

        @Override
        public CompletableFuture<Long> sendAsync(byte[] line) {
            return channel.sendCiphertextAsync(CiphertextLine.parse(line));
        }
    }
}
