package org.sintra.testkit.internal.service;

import com.google.common.collect.LinkedHashMultiset;
import com.google.common.collect.Multiset;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.LongConsumer;
import java.util.stream.IntStream;
import org.sintra.crypto.SigningKey;
import org.sintra.internal.wire.Bytes;
import org.sintra.service.internal.client.Call;
import org.sintra.service.internal.client.ClientHost;
import org.sintra.service.internal.client.Requester;
import org.sintra.service.internal.client.Stub;
import org.sintra.service.internal.client.Verdict;
import org.sintra.service.internal.protocol.Answer;
import org.sintra.service.internal.protocol.Ask;
import org.sintra.service.internal.protocol.Key;
import org.sintra.service.internal.protocol.Request;
import org.sintra.service.internal.protocol.SessionId;
import org.sintra.service.internal.replica.ReplicaEvent;
import org.sintra.testkit.internal.world.Violation;

/** One process with a real {@link Requester}. It reports its calls and their verdicts to the {@link History}. */
final class SimulatedClient implements ClientHost, SimulatedDialer.Listener {
    /** A deadline that never comes. */
    private static final Duration FOREVER = Duration.ofDays(1000);

    /** After so many timers without a verdict, each waits until the world is at rest, so that held packets get through. */
    private static final int EAGER_TIMERS = 6;

    private static final int MAX_TIMERS = 60;

    private final Stage stage;
    private final String name;
    private final int process;
    private final SimulatedDialer dialer;
    private final Requester requester;
    /** The tickets that it has stored. They outlive it. */
    private final Map<Operation, Stub> tickets = new LinkedHashMap<>();

    private final Multiset<Operation> open = LinkedHashMultiset.create();
    private Runnable whenAnswered = () -> {};
    private int timersSinceVerdict;
    private boolean isSettleDue;
    private boolean isKilled;

    SimulatedClient(Stage stage, String name, SigningKey key, int process) {
        this.stage = stage;
        this.name = stage.frontier()
                        .map(Frontier::atlas)
                        .map(atlas -> atlas.nameOf(atlas.self()) + "/")
                        .orElse("")
                + name;
        this.process = process;
        this.dialer = new SimulatedDialer(stage, Key.of(key.verifyingKey()), this);
        this.requester = new Requester(
                stage.realm(),
                key,
                this,
                stage.world().random().nextInt(stage.world().parties()));
        IntStream.range(0, stage.world().parties()).forEach(dialer::dial);
    }

    /** Makes several calls without waiting. After some answers it makes one more, which must see their effect. */
    void callSome(int count) {
        for (int i = 0; i < count; i++) {
            stage.world().timeline().after(stage.oneIn(3) ? stage.within(30) : 0, () -> turn(this::callOne));
        }
    }

    /** Kills this process. Its successor sends every ticket again, answered or not. */
    void giveWayTo(SimulatedClient successor) {
        isKilled = true;
        dialer.close();
        open.clear();
        tickets.forEach((operation, stub) -> successor.turn(() -> successor.redeem(operation, stub)));
    }

    /** Makes one call after another, and tells how long each took. */
    void keepCalling(Operation.Kind kind, LongConsumer micros) {
        long start = stage.world().timeline().now();
        whenAnswered = () -> {
            micros.accept(stage.world().timeline().now() - start);
            keepCalling(kind, micros);
        };
        soon(kind == Operation.Kind.COMMAND ? () -> requester.order(callOf(command(kind))) : () -> query(kind));
    }

    boolean isIdle() {
        return open.isEmpty();
    }

    void checkAllEnded() {
        Violation.unless(open.isEmpty(), "progress: %s never ended", open);
    }

    @Override
    public void onAnswer(int party, Answer answer) {
        turn(() -> requester.onAnswer(party, answer));
    }

    @Override
    public void onUnlinked(int party, String why) {
        turn(() -> requester.onUnlinked(party, why));
    }

    @Override
    public void send(int party, Ask ask) {
        dialer.send(party, ask);
    }

    @Override
    public boolean isWritable(int party) {
        return dialer.isLinked(party);
    }

    @Override
    public long nanoTime() {
        return TimeUnit.MICROSECONDS.toNanos(stage.world().timeline().now());
    }

    @Override
    public void after(Duration delay, Runnable action) {
        if (delay.compareTo(FOREVER.dividedBy(2)) > 0) {
            return;
        }
        Runnable timer =
                () -> stage.world().timeline().after(TimeUnit.MICROSECONDS.convert(delay) + 1, () -> turn(action));
        // Sites do not come to rest while anything waits, and their runs have a time limit.
        if (stage.frontier().isPresent()) {
            timer.run();
            return;
        }
        Violation.unless(
                ++timersSinceVerdict < MAX_TIMERS, "progress: %s are sent again and again, and never answered", open);
        if (timersSinceVerdict <= EAGER_TIMERS) {
            timer.run();
        } else {
            stage.world().atRest(timer);
        }
    }

    @Override
    public SessionId newSession() {
        return stage.newSession();
    }

    @Override
    public Bytes encrypt(Bytes bundle) {
        return stage.encrypt(bundle);
    }

    private void callOne() {
        int roll = stage.world().random().nextInt(8);
        if (roll < 3 && stage.subject().queries().isPresent()) {
            query(roll == 0 ? Operation.Kind.STALE_QUERY : Operation.Kind.QUERY);
        } else if (roll == 3) {
            Call wish = new Call(new Request(true, Bytes.EMPTY), nanoTime() + FOREVER.toNanos(), verdict -> {});
            requester.newTicket(wish, stub -> soon(() -> redeem(command(Operation.Kind.TICKETED), stub)));
        } else {
            requester.order(callOf(command(Operation.Kind.COMMAND)));
        }
    }

    private Operation command(Operation.Kind kind) {
        return stage.history()
                .onCall(
                        name,
                        process,
                        kind,
                        stage.subject().commands().apply(stage.world().random()));
    }

    private void query(Operation.Kind kind) {
        stage.subject().queries().ifPresent(queries -> {
            Call call = callOf(stage.history()
                    .onCall(name, process, kind, queries.apply(stage.world().random())));
            if (kind == Operation.Kind.STALE_QUERY) {
                requester.peek(call);
            } else {
                requester.order(call);
            }
        });
    }

    private void redeem(Operation operation, Stub stub) {
        tickets.put(operation, stub);
        requester.order(stub, callOf(operation));
    }

    private Call callOf(Operation operation) {
        boolean isPatient = !stage.oneIn(6);
        stage.world().trace(() -> "process " + process + " calls " + operation + " as " + operation.kind);
        open.add(operation);
        long timeout = isPatient ? FOREVER.toNanos() : TimeUnit.MICROSECONDS.toNanos(stage.within(300));
        return new Call(operation.request(), nanoTime() + timeout, verdict -> onVerdict(operation, isPatient, verdict));
    }

    private void onVerdict(Operation operation, boolean isPatient, Verdict verdict) {
        stage.world().trace(() -> "process " + process + " has for " + operation + " " + verdict);
        open.remove(operation);
        timersSinceVerdict = 0;
        if (verdict instanceof Verdict.Answered answered) {
            Response response = new Response(
                    answered.outcome().hasFailed(), answered.outcome().bytes());
            // The replicas are told of every failure in one way, so their word for it is not the machine's.
            stage.history()
                    .onAnswered(
                            operation,
                            process,
                            response.hasFailed()
                                    ? operation.responses.values().stream()
                                            .filter(Response::hasFailed)
                                            .findFirst()
                                            .orElse(response)
                                    : response);
            whenAnswered.run();
            if (!operation.isQuery() && stage.oneIn(3)) {
                soon(() -> query(stage.oneIn(3) ? Operation.Kind.QUERY : Operation.Kind.STALE_QUERY));
            }
            return;
        }
        if (verdict instanceof Verdict.NotApplied) {
            stage.history().onNotApplied(operation);
        }
        boolean mayBeEvicted = verdict instanceof Verdict.Unknown
                && stage.world().replicaEvents().contains(ReplicaEvent.SESSION_EXPIRED);
        Violation.unless(
                !isPatient || mayBeEvicted || name.endsWith(ServiceScenario.GUEST),
                "progress: %s has no deadline, and ends in %s",
                operation,
                verdict);
    }

    private void soon(Runnable action) {
        stage.world().timeline().after(0, () -> turn(action));
    }

    private void turn(Runnable action) {
        if (isKilled) {
            return;
        }
        action.run();
        if (!isSettleDue) {
            isSettleDue = true;
            stage.world().timeline().after(0, () -> {
                isSettleDue = false;
                if (!isKilled) {
                    requester.settle();
                }
            });
        }
    }
}
