package org.sintra.examples;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import org.sintra.LocalGroup;
import org.sintra.service.Client;
import org.sintra.service.ReplicatedService;
import org.sintra.service.StateMachine;

@SuppressWarnings("MissingOverride")
public final class Counter implements StateMachine {
    private long total;

    public byte[] apply(byte[] command) {
        total += Long.parseLong(new String(command, UTF_8));
        return query(command);
    }

    public byte[] query(byte[] query) {
        return Long.toString(total).getBytes(UTF_8);
    }

    public void writeSnapshot(OutputStream out) throws IOException {
        out.write(Long.toString(total).getBytes(UTF_8));
    }

    public void readSnapshot(InputStream in) throws IOException {
        total = Long.parseLong(new String(in.readAllBytes(), UTF_8));
    }

    public static void main(String[] args) throws InterruptedException {
        try (LocalGroup group = LocalGroup.start(4);
                Client client = Client.open(group, "counter")) {
            group.nodes().forEach(node -> ReplicatedService.start(node, "counter", new Counter()));
            System.out.println(new String(client.invoke("42".getBytes(UTF_8)), UTF_8));
        }
    }
}
