package org.sintra.testkit.internal.adversary;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Random;
import org.jspecify.annotations.Nullable;
import org.sintra.channel.internal.lane.Content;
import org.sintra.channel.internal.lane.Messages;
import org.sintra.channel.internal.lane.Sealed;
import org.sintra.internal.broadcast.Closing;
import org.sintra.internal.broadcast.ConsistentMessage;
import org.sintra.internal.machine.Ciphertext;
import org.sintra.internal.machine.InstanceKind;
import org.sintra.internal.machine.Keyring;
import org.sintra.internal.machine.PartySet;
import org.sintra.internal.machine.Scope;
import org.sintra.internal.net.Link;
import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.Encoder;
import org.sintra.internal.wire.Hash;
import org.sintra.internal.wire.MalformedException;
import org.sintra.testkit.internal.world.Contents;
import org.sintra.testkit.internal.world.Filter;
import org.sintra.testkit.internal.world.Rewriter;
import org.sintra.testkit.internal.world.SimulatedNode;
import org.sintra.testkit.internal.world.Violation;
import org.sintra.testkit.internal.world.World;

/** Rewrites what a Byzantine party's engine says, for each recipient anew. */
abstract class Tamperer extends Rewriter implements Filter {
    final SimulatedNode node;
    final World world;
    final Random random;
    final Keyring keyring;

    /** Half of the parties, which some tamperers treat differently from the rest. */
    private final PartySet misled;

    private int recipient;
    private @Nullable Contents current;

    Tamperer(SimulatedNode node) {
        this.node = node;
        this.world = node.world();
        this.random = world.random();
        this.keyring = node.keyring();
        this.misled = PartySet.where(world.parties(), party -> random.nextBoolean());
    }

    @Override
    public List<Bytes> rewrite(Link link, Bytes packet) {
        try {
            recipient = link.peer();
            current = Contents.decode(packet, world.parties());
            return map(rewrite(current), Contents::encode);
        } catch (MalformedException e) {
            throw new Violation("codecs: " + node + " cannot decode its own packet: " + e.getMessage());
        }
    }

    /** The party that the packet in hand is for. */
    final int recipient() {
        return recipient;
    }

    final boolean isRecipientMisled() {
        return misled.contains(recipient);
    }

    /** The packet in hand. */
    final Contents contents() {
        return requireNonNull(current);
    }

    final ConsistentMessage.Echo echoOf(Scope broadcast, Bytes payload) {
        Hash hash = Closing.hashOf(keyring.verifier(), broadcast, payload);
        return new ConsistentMessage.Echo(hash, keyring.signShare(Closing.echoOf(broadcast, hash)));
    }

    /** The content of a batch that is fit for the channel of the packet in hand. */
    final Content madeUp(String text) {
        return madeUp(contents().envelope().kind(), Bytes.utf8(text));
    }

    static Content madeUp(InstanceKind channel, Bytes bytes) {
        return channel == InstanceKind.SECURE_CHANNEL
                ? Sealed.byMember(1, new Ciphertext(Bytes.EMPTY, bytes))
                : Messages.of(List.of(bytes));
    }

    /** Other bytes that start alike, so that a validator which passes the one passes the other. */
    static Bytes variantOf(Bytes bytes) {
        return new Encoder().fixed(bytes).flag(true).toBytes();
    }

    /** The same bytes with one bit changed. */
    final Bytes damaged(Bytes bytes) {
        byte[] array = bytes.toArray();
        array[random.nextInt(array.length)] ^= (byte) (1 << random.nextInt(Byte.SIZE));
        return Bytes.wrap(array);
    }
}
