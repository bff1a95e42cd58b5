package org.sintra.internal.link;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.Socket;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.sintra.internal.wire.Bytes;

final class LettersTest {
    @RegisterExtension
    final Rig rig = new Rig();

    @Test
    void aRequestGetsItsReplyAndOneOverTheLimitNone() throws IOException {
        rig.start(0);
        Bytes largest = Bytes.wrap(new byte[Letters.MAX_REQUEST_BYTES - 5]);

        assertThat(send(largest)).contains(largest);
        assertThat(send(Bytes.wrap(new byte[Letters.MAX_REQUEST_BYTES + 1]))).isEmpty();
    }

    @Test
    void aPartyThatIsDownGivesNoReply() {
        assertThat(send(Bytes.utf8("anyone?"))).isEmpty();
    }

    @Test
    void theClerkHasOneRequestAtATimeAndNoneOfACallerThatHasHungUp() throws IOException {
        List<Bytes> requests = new ArrayList<>();
        Deque<Consumer<Optional<Bytes>>> replies = new ArrayDeque<>();
        TcpNetwork network = new TcpNetwork(rig.loop, rig.bind(0), Resolver::system);
        network.start((request, reply) -> {
            requests.add(request);
            replies.add(reply);
        });
        CompletableFuture<Optional<Bytes>> first = Letters.send(rig.loop, rig.address(0), Bytes.utf8("first"));
        rig.until(() -> !replies.isEmpty());
        try (Socket impatient = new Socket(Rig.LOOPBACK, rig.address(0).getPort())) {
            impatient.getOutputStream().write(new byte[] {Letters.MARK, 0, 0, 0, 1, 42});
        }
        CompletableFuture<Optional<Bytes>> last = Letters.send(rig.loop, rig.address(0), Bytes.utf8("last"));
        rig.pass(Duration.ofSeconds(1));

        replies.remove().accept(Optional.of(Bytes.EMPTY));
        rig.until(() -> first.isDone() && !replies.isEmpty());
        replies.remove().accept(Optional.empty());
        rig.until(last::isDone);

        assertThat(requests).containsExactly(Bytes.utf8("first"), Bytes.utf8("last"));
        rig.passUntil(network.close()::isDone);
    }

    private Optional<Bytes> send(Bytes request) {
        CompletableFuture<Optional<Bytes>> reply = Letters.send(rig.loop, rig.address(0), request);
        rig.until(reply::isDone);
        return reply.join();
    }
}
