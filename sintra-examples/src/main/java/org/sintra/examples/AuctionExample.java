package org.sintra.examples;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.OptionalInt;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.sintra.Group;
import org.sintra.LocalGroup;
import org.sintra.channel.AtomicChannel;
import org.sintra.channel.Channel;
import org.sintra.channel.SecureAtomicChannel;

/**
 * A sealed-bid auction with a corrupt server. The house has invited one bid, from Alice, who is no member of the group.
 * Anyone may bid against her until hers is in, and the highest bid wins. She happens to hand it to the corrupt server.
 *
 * <p>The auction ends with her bid because a secure channel hides a message only until it is ordered.
 */
public final class AuctionExample {
    private static final Pattern BID = Pattern.compile("(\\w+) bids (\\d+)");
    private static final byte[] ALICES_BID = "Alice bids 120".getBytes(UTF_8);

    /** A server's way to pass on what it is handed. */
    private interface Relay {
        void pass(byte[] envelope) throws InterruptedException;
    }

    public static void main(String[] args) throws InterruptedException {
        try (LocalGroup group = LocalGroup.start(4)) {
            var open = group.nodes().stream()
                    .map(node -> new AtomicChannel(node, "open"))
                    .toList();
            System.out.println("On an atomic channel:");
            cheat(open.get(3), ALICES_BID, open.get(3)::send);
            announceWinner(open.get(0));

            var sealed = group.nodes().stream()
                    .map(node -> new SecureAtomicChannel(node, "sealed"))
                    .toList();
            Group publicKeys = group.node(0).group(); // Alice would call Group.read on the dealer's public folder.
            System.out.println("On a secure channel:");
            cheat(
                    sealed.get(3),
                    SecureAtomicChannel.encrypt("sealed", publicKeys, ALICES_BID),
                    sealed.get(3)::sendCiphertext);
            announceWinner(sealed.get(0));
        }
    }

    /** The corrupt server outbids Alice by one, as soon as it can read her bid. */
    private static void cheat(Channel channel, byte[] envelope, Relay relay) throws InterruptedException {
        OptionalInt seen = amountIn(envelope);
        if (seen.isPresent()) {
            System.out.println("  Mallory reads " + seen.getAsInt() + " in the envelope, and gets in ahead of it");
            outbid(channel, seen.getAsInt());
            relay.pass(envelope);
        } else {
            relay.pass(envelope);
            int amount = amountIn(channel.receive()).orElseThrow();
            System.out.println("  Mallory reads " + amount + " only once it is ordered, and bids too late");
            outbid(channel, amount);
        }
    }

    private static void outbid(Channel channel, int amount) throws InterruptedException {
        channel.send(("Mallory bids " + (amount + 1)).getBytes(UTF_8));
    }

    private static void announceWinner(Channel channel) throws InterruptedException {
        List<byte[]> bids = new ArrayList<>();
        do {
            bids.add(channel.receive());
        } while (!new String(bids.get(bids.size() - 1), UTF_8).startsWith("Alice "));
        byte[] highest = Collections.max(
                bids, Comparator.comparingInt(bid -> amountIn(bid).orElse(0)));
        System.out.println("  Sold: " + new String(highest, UTF_8));
    }

    private static OptionalInt amountIn(byte[] bytes) {
        Matcher bid = BID.matcher(new String(bytes, UTF_8));
        return bid.find() ? OptionalInt.of(Integer.parseInt(bid.group(2))) : OptionalInt.empty();
    }
}
