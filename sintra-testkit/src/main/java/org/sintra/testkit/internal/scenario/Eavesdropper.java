package org.sintra.testkit.internal.scenario;

import com.google.common.collect.HashMultimap;
import com.google.common.collect.SetMultimap;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.sintra.channel.internal.atomic.ChannelMessage.Relayed;
import org.sintra.channel.internal.atomic.ChannelMessage.Released;
import org.sintra.channel.internal.lane.OrderedBatch;
import org.sintra.internal.machine.Ciphertext;
import org.sintra.internal.machine.Decryptor;
import org.sintra.internal.machine.Decryptor.Header;
import org.sintra.internal.machine.Encryptor;
import org.sintra.internal.wire.Bytes;
import org.sintra.testkit.internal.world.Ciphers;
import org.sintra.testkit.internal.world.Contents;
import org.sintra.testkit.internal.world.SimulatedNode;
import org.sintra.testkit.internal.world.Transfer;
import org.sintra.testkit.internal.world.Violation;
import org.sintra.testkit.internal.world.World;

/**
 * Any t parties, pooling their keys and every packet that is sent. One more party's share opens a ciphertext to them, so
 * the moment that one is on a link they decrypt; and by then the ciphertext must have its place.
 */
public final class Eavesdropper {
    static final int OUTSIDER = -1;

    /** Every share is checked, but decrypting is slow and the first few prove the point. */
    private static final int MAX_READS = 2;

    private final World world;
    private final Ciphers ciphers;

    /** What honest parties and outsiders have encrypted, by header: a share of that header opens it, whatever the body. */
    private final Map<Bytes, Secret> secrets = new HashMap<>();

    /** The honest parties that have each ciphertext's place on their disks. */
    private final SetMultimap<Ciphertext, Integer> placed = HashMultimap.create();

    private final Map<Bytes, Long> readAt = new HashMap<>();

    private record Secret(int lane, Ciphertext ciphertext, Bytes plaintext) {}

    Eavesdropper(World world) {
        this.world = world;
        this.ciphers = world.ledger().ciphers();
        world.wiretap(this::onSent);
    }

    /** When it read the first plaintexts. */
    public Map<Bytes, Long> readAt() {
        return readAt;
    }

    /** What an honest party, or an {@link #OUTSIDER}, encrypts with. */
    Encryptor encryptorOf(int lane) {
        return (label, plaintext) -> {
            Ciphertext ciphertext = ciphers.encryptor().encrypt(label, plaintext);
            secrets.put(ciphertext.header(), new Secret(lane, ciphertext, plaintext));
            return ciphertext;
        };
    }

    /** A node has these batches' places on its disk. A copy that another party has made does not place the original. */
    void onDetermined(SimulatedNode node, List<OrderedBatch> batches) {
        for (OrderedBatch ordered : batches) {
            Secret secret = secrets.get(ordered.ciphertext().header());
            int lane =
                    ordered.batch().isOutsiders() ? OUTSIDER : ordered.batch().lane();
            if (node.isHonest() && secret != null && secret.lane() == lane) {
                placed.put(ordered.ciphertext(), node.party());
            }
        }
    }

    private void onSent(Transfer transfer) {
        if (!transfer.from().isHonest()) {
            return;
        }
        transfer.contents().flatMap(Contents::message).ifPresent(message -> {
            if (message instanceof Released released) {
                pool(
                        released.share().bytes(),
                        parties -> parties.contains(transfer.from().party()));
            } else if (message instanceof Relayed relayed) {
                pool(relayed.share().bytes(), parties -> !parties.isEmpty());
            }
        });
    }

    private void pool(Bytes share, Predicate<Set<Integer>> isPlaced) {
        Ciphers.Release release = ciphers.releaseOf(share)
                .orElseThrow(() -> new Violation("secrecy: an honest party sends a share that no key has made"));
        for (Header header : release.headers()) {
            Secret secret = secrets.get(ciphers.ciphertextOf(header).header());
            if (secret != null) {
                Violation.unless(
                        isPlaced.test(placed.get(secret.ciphertext())),
                        "secrecy: the share of %s opens %s before its place is fixed",
                        release.party(),
                        secret.ciphertext());
                if (readAt.size() < MAX_READS && !readAt.containsKey(secret.plaintext())) {
                    read(secret, header, release);
                }
            }
        }
    }

    /** Proves that the share does give the plaintext away. */
    private void read(Secret secret, Header header, Ciphers.Release overheard) {
        List<Decryptor.Share> shares = new ArrayList<>(List.of(overheard.share()));
        IntStream.range(0, world.parties())
                .filter(party -> party != overheard.party())
                .limit(world.quorums().faults())
                .forEach(party -> shares.add(ciphers.keyOf(party).release(List.of(header))));
        Decryptor any = ciphers.keyOf(0);
        Violation.unless(
                any.decrypt(any.combine(header, shares), secret.ciphertext()).equals(Optional.of(secret.plaintext())),
                "secrecy: t+1 shares do not open %s",
                secret.ciphertext());
        readAt.put(secret.plaintext(), world.timeline().now());
    }
}
