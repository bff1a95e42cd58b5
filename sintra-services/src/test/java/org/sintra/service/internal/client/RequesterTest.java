package org.sintra.service.internal.client;

import static org.assertj.core.api.Assertions.assertThat;

import java.security.SecureRandom;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.sintra.crypto.SigningKey;
import org.sintra.internal.group.GroupSpec;
import org.sintra.internal.keys.Dealer;
import org.sintra.internal.wire.Bytes;
import org.sintra.service.internal.protocol.Answer;
import org.sintra.service.internal.protocol.Ask;
import org.sintra.service.internal.protocol.Realm;
import org.sintra.service.internal.protocol.Request;
import org.sintra.service.internal.protocol.SessionId;

class RequesterTest implements ClientHost {
    private record Timer(long dueNanos, Runnable action) {}

    private final Realm realm = new Realm(
            Dealer.deal(GroupSpec.loopback("test", List.of(1, 2, 3, 4)), new SecureRandom())
                    .get(0)
                    .group(),
            "service");
    private final List<Integer> relays = new ArrayList<>();
    private final Queue<Timer> timers = new PriorityQueue<>(Comparator.comparingLong(Timer::dueNanos));
    private final Requester requester = new Requester(realm, SigningKey.generate(new SecureRandom()), this, 0);
    private long now;

    @Test
    void aPartyThatLetsCallsRunOutIsPassedOverHoweverShortTheirDeadlines() {
        IntStream.range(0, 4).forEach(party -> requester.onAnswer(party, new Answer.Status(false, 0)));
        List<Verdict> verdicts = new ArrayList<>();

        for (int call = 1; call <= 3; call++) {
            requester.order(new Call(new Request(false, Bytes.EMPTY), now + 1_000_000, verdicts::add));
            requester.settle();
            while (verdicts.size() < call) {
                Timer timer = timers.remove();
                now = timer.dueNanos();
                timer.action().run();
                requester.settle();
            }
        }

        assertThat(verdicts).hasOnlyElementsOfType(Verdict.Unknown.class);
        assertThat(relays).containsExactly(0, 1, 2);
    }

    @Override
    public void send(int party, Ask ask) {
        if (ask instanceof Ask.Submit) {
            relays.add(party);
        }
    }

    @Override
    public boolean isWritable(int party) {
        return true;
    }

    @Override
    public long nanoTime() {
        return now;
    }

    @Override
    public void after(Duration delay, Runnable action) {
        timers.add(new Timer(now + delay.toNanos(), action));
    }

    @Override
    public SessionId newSession() {
        return new SessionId(Bytes.wrap(new byte[SessionId.BYTES]));
    }

    @Override
    public Bytes encrypt(Bytes bundle) {
        throw new AssertionError("the service is not secure");
    }
}
