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
            chats.get(0).send("tea".getBytes(UTF_8));
            chats.get(3).send("coffee".getBytes(UTF_8));
            for (AtomicChannel chat : chats) { // Either may come first, but it is the same one everywhere.
                System.out.println(new String(chat.receive(), UTF_8) + ", then " + new String(chat.receive(), UTF_8));
            }
        }
    }
}
