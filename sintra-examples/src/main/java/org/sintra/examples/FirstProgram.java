package org.sintra.examples;

import static java.nio.charset.StandardCharsets.UTF_8;

import org.sintra.LocalGroup;
import org.sintra.channel.AtomicChannel;

public final class FirstProgram {
    public static void main(String[] args) throws InterruptedException {
        try (LocalGroup group = LocalGroup.start(4)) { // Four real nodes on loopback.
            var chats = group.nodes().stream()
                    .map(node -> new AtomicChannel(node, "chat"))
                    .toList();
            chats.get(0).send("hello".getBytes(UTF_8)); // Any party may send, and all receive in the same order.
            System.out.println(new String(chats.get(3).receive(), UTF_8));
        }
    }
}
