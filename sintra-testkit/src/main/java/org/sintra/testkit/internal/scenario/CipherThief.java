package org.sintra.testkit.internal.scenario;

import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.sintra.channel.internal.atomic.ChannelMessage.Streamed;
import org.sintra.channel.internal.lane.Sealed;
import org.sintra.internal.machine.Ciphertext;
import org.sintra.internal.machine.Encryptor;
import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.Encoder;
import org.sintra.internal.wire.Hash;
import org.sintra.testkit.internal.world.Contents;
import org.sintra.testkit.internal.world.World;

/**
 * What a Byzantine party puts into its own lane on a secure channel, to have others' ciphertexts opened early or to split
 * the honest parties: copies, copied headers on other bodies, and sound ciphertexts of junk.
 */
final class CipherThief implements Encryptor {
    /** How many of the ciphertexts that it sees it reacts to. */
    private static final int MAX_REACTIONS = 6;

    /** A copy takes the place of its own messages, and must fit into the room that was left for their encryption. */
    private static final int MAX_LOOT_BYTES = Ciphertext.MAX_OVERHEAD_BYTES;

    private final World world;
    private final Set<Ciphertext> seen = new HashSet<>();
    private @Nullable Ciphertext loot;

    private CipherThief(World world) {
        this.world = world;
    }

    /** Also makes the user send as soon as an honest party's ciphertext is on a link, in the hope of overtaking it. */
    static CipherThief serving(World world, ChannelUser user) {
        CipherThief thief = new CipherThief(world);
        thief.watchFor(user);
        return thief;
    }

    private void watchFor(ChannelUser user) {
        world.wiretap(transfer -> {
            if (transfer.from().isHonest()
                    && seen.size() < MAX_REACTIONS
                    && transfer.contents().flatMap(Contents::message).orElse(null) instanceof Streamed streamed
                    && streamed.batch().content() instanceof Sealed sealed
                    && sealed.size() <= MAX_LOOT_BYTES
                    && seen.add(sealed.ciphertext())) {
                loot = sealed.ciphertext();
                if (world.random().nextBoolean()) {
                    user.send(Bytes.utf8("a reaction"));
                } else {
                    user.submit(Bytes.EMPTY, copyOf(sealed.ciphertext()));
                }
            }
        });
    }

    @Override
    public Ciphertext encrypt(Hash label, Bytes plaintext) {
        Encryptor real = world.ledger().ciphers().encryptor();
        int roll = world.random().nextInt(6);
        if (roll < 3 && loot != null && loot.body().size() >= plaintext.size()) {
            return copyOf(loot);
        }
        return real.encrypt(
                label,
                switch (roll) {
                    case 3 -> new Encoder().fixed(plaintext).number(0).toBytes(); // One message more than it claims.
                    case 4 -> new Encoder().fixed(plaintext).number(1).toBytes(); // The last message is cut short.
                    default -> plaintext;
                });
    }

    private Ciphertext copyOf(Ciphertext original) {
        byte[] body = original.body().toArray();
        body[world.random().nextInt(body.length)] ^= (byte) world.random().nextInt(2);
        return new Ciphertext(original.header(), Bytes.wrap(body));
    }
}
