package org.sintra.examples;

import static java.nio.charset.StandardCharsets.UTF_8;

import org.sintra.LocalGroup;
import org.sintra.broadcast.ReliableBroadcast;

/** What one honest party has received, every honest party will receive, even when the sender is gone. */
public final class ReliableBroadcastExample {
    private static final int SENDER = 0;

    public static void main(String[] args) throws InterruptedException {
        try (LocalGroup group = LocalGroup.start(4)) {
            var sender = new ReliableBroadcast(group.node(SENDER), "notice", SENDER);
            var first = new ReliableBroadcast(group.node(1), "notice", SENDER);
            var second = new ReliableBroadcast(group.node(2), "notice", SENDER);
            sender.send("the vault opens at nine".getBytes(UTF_8));
            System.out.println("party 1: " + new String(first.receive(), UTF_8));
            System.out.println("party 2: " + new String(second.receive(), UTF_8));

            group.node(SENDER).close();
            System.out.println("the sender is gone");

            var latecomer = new ReliableBroadcast(group.node(3), "notice", SENDER);
            System.out.println("party 3: " + new String(latecomer.receive(), UTF_8));
        }
    }
}
