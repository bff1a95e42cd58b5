package org.sintra.service;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Objects.requireNonNull;

import com.google.common.hash.HashCode;
import com.google.common.hash.Hashing;
import com.google.common.hash.HashingInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import org.sintra.LocalGroup;
import org.sintra.internal.api.Insides;
import org.sintra.internal.keys.ClientFolders;
import org.sintra.internal.keys.ClientKeys;
import org.sintra.internal.keys.PublicGroup;
import org.sintra.internal.text.Printable;
import org.sintra.internal.wire.Bytes;
import org.sintra.service.internal.client.Verdict;
import org.sintra.service.internal.driver.SigningDriver;

/**
 * Gets messages signed by a group's {@link SigningService}. A signature is {@code SHA256withRSA} under the group's {@linkplain
 * org.sintra.Group#signingKey key}, and has been verified before it is returned. All parties are asked at once, and the first t+1 good
 * shares make it. It is thread-safe.
 *
 * <p>Without a signature a call ends in a {@link RequestFailedException} if n−t parties refuse, and otherwise in an {@link
 * OutcomeUnknownException}. Asking again does no harm: a message has one signature.
 */
public final class SigningClient implements AutoCloseable {
    private static final Duration DEFAULT_TIMEOUT = Duration.ofSeconds(30);

    private final SigningDriver driver;
    private final List<Consumer<String>> listeners = new CopyOnWriteArrayList<>();

    private SigningClient(ClientKeys keys, Consumer<PublicGroup> whenFollowed) {
        this.driver = new SigningDriver(keys, whenFollowed);
    }

    /**
     * Opens a client on its folder. It does not wait for the parties.
     *
     * @throws IOException with one line that names the cause and the place, also if the group has no signing key
     */
    public static SigningClient open(Path clientFolder) throws IOException {
        ClientKeys keys = ClientFolders.read(clientFolder);
        if (keys.group().signingKey().isEmpty()) {
            throw new IOException(
                    Printable.of(clientFolder.toString())
                            + ": this group has no signing key; it takes signing = true in the group file when the keys are dealt");
        }
        return new SigningClient(keys, later -> ClientFolders.remember(clientFolder, later));
    }

    /**
     * Opens the one client that a local group admits.
     *
     * @throws IllegalArgumentException unless that was {@linkplain LocalGroup#startWithSigningKey started with a signing key}
     */
    public static SigningClient open(LocalGroup group) {
        ClientKeys keys = Insides.of(group, ClientKeys.class);
        checkArgument(keys.group().signingKey().isPresent(), "this group has no signing key");
        return new SigningClient(keys, later -> {});
    }

    /** The message's signature, within 30 s. */
    public byte[] sign(byte[] message) throws InterruptedException {
        return sign(message, DEFAULT_TIMEOUT);
    }

    /** Like {@link #sign(byte[])}, with a deadline of its own. */
    public byte[] sign(byte[] message, Duration timeout) throws InterruptedException {
        Optional<Bytes> shown =
                message.length <= Client.MAX_PAYLOAD_BYTES ? Optional.of(Bytes.copyOf(message)) : Optional.empty();
        return sign(Hashing.sha256().hashBytes(shown.map(Bytes::unwrap).orElse(message)), shown, timeout);
    }

    /** Signs all that is left of a stream, in constant memory. The 30 s count from its end, and it is not closed. */
    public byte[] sign(InputStream message) throws IOException, InterruptedException {
        return sign(message, DEFAULT_TIMEOUT);
    }

    /** Like {@link #sign(InputStream)}, with a deadline of its own. */
    public byte[] sign(InputStream message, Duration timeout) throws IOException, InterruptedException {
        requireNonNull(timeout);
        HashingInputStream hashed = new HashingInputStream(Hashing.sha256(), message);
        byte[] start = hashed.readNBytes(Client.MAX_PAYLOAD_BYTES);
        boolean isWhole = hashed.transferTo(OutputStream.nullOutputStream()) == 0;
        return sign(hashed.hash(), isWhole ? Optional.of(Bytes.wrap(start)) : Optional.empty(), timeout);
    }

    /**
     * Adds a listener for the names of parties whose shares fail their proofs. It is called on the thread that signs. A bad share that comes
     * too late to matter goes unnoticed.
     */
    public void onBadShare(Consumer<String> listener) {
        listeners.add(requireNonNull(listener));
    }

    /** Ends the calls under way, and hangs up. Any thread may call this, any number of times. */
    @Override
    public void close() {
        driver.close();
    }

    private byte[] sign(HashCode digest, Optional<Bytes> message, Duration timeout) throws InterruptedException {
        Verdict verdict = driver.sign(
                digest,
                message,
                requireNonNull(timeout),
                party -> listeners.forEach(listener -> listener.accept(party)));
        if (verdict instanceof Verdict.Answered answered && answered.outcome().hasFailed()) {
            throw new RequestFailedException("the parties refuse to sign this message");
        }
        return Calls.resultOf(verdict);
    }
}
