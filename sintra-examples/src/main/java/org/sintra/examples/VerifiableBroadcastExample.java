package org.sintra.examples;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.sintra.broadcast.VerifiableConsistentBroadcast.getPayloadFromClosing;
import static org.sintra.broadcast.VerifiableConsistentBroadcast.isValidClosing;

import java.util.ArrayList;
import java.util.List;
import org.sintra.Group;
import org.sintra.LocalGroup;
import org.sintra.Node;
import org.sintra.broadcast.VerifiableConsistentBroadcast;

/** A broadcast leaves a closing: a receipt that anyone can check, and that brings a party which missed it up to date. */
public final class VerifiableBroadcastExample {
    private static final int SENDER = 0;

    public static void main(String[] args) throws InterruptedException {
        try (LocalGroup group = LocalGroup.start(4)) {
            List<VerifiableConsistentBroadcast> parties = new ArrayList<>();
            for (Node node : group.nodes().subList(0, 3)) {
                parties.add(new VerifiableConsistentBroadcast(node, "payment", SENDER));
            }
            parties.get(SENDER).send("pay 10 to the baker".getBytes(UTF_8));
            parties.get(1).receive();
            byte[] closing = parties.get(1).getClosing();

            // An outsider needs only the public keys, which Group.read takes from the dealer's public folder.
            Group keys = group.node(0).group();
            System.out.println("the closing says: " + new String(getPayloadFromClosing(closing), UTF_8));
            System.out.println("valid for payment.0: " + isValidClosing(keys, "payment.0", closing));
            System.out.println("valid for refund.0: " + isValidClosing(keys, "refund.0", closing));

            var latecomer = new VerifiableConsistentBroadcast(group.node(3), "payment", SENDER);
            latecomer.deliverClosing(closing);
            System.out.println("party 3: " + new String(latecomer.receive(), UTF_8));
        }
    }
}
