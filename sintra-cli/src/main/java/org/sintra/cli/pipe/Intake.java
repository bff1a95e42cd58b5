package org.sintra.cli.pipe;

import java.io.IOException;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.sintra.Protocol;
import org.sintra.channel.Channel;
import org.sintra.channel.SecureAtomicChannel;
import org.sintra.cli.io.CiphertextLine;
import org.sintra.cli.io.LineReader;
import org.sintra.cli.io.StandardError;

/** How a line of input gets into the channel. A line that cannot is refused with an {@link IllegalArgumentException}. */
sealed interface Intake {
    int maxLineBytes();

    /** The next line to send, if there is one. */
    Optional<byte[]> next(LineReader input) throws IOException;

    void send(byte[] line) throws InterruptedException;

    CompletableFuture<Long> sendAsync(byte[] line);

    /** Each line is a message. */
    final class Messages implements Intake {
        private final Channel channel;
        private boolean hasWarned;

        Messages(Channel channel) {
            this.channel = channel;
        }

        @Override
        public Optional<byte[]> next(LineReader input) throws IOException {
            Optional<byte[]> line = input.next();
            if (!hasWarned && line.filter(CiphertextLine::startsAsOne).isPresent()) {
                hasWarned = true;
                StandardError.say(
                        input.place()
                                + " looks like a ciphertext, and is sent as text; did you mean --channel secure --ciphertexts?");
            }
            return line;
        }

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
        /** The lines come from outsiders, who must not be able to stop the party. */
        @Override
        public Optional<byte[]> next(LineReader input) throws IOException {
            while (true) {
                try {
                    return input.next();
                } catch (LineReader.TooLongException e) {
                    StandardError.say(input.place() + " is not sent: it is longer than any ciphertext");
                }
            }
        }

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
