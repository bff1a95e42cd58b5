package org.sintra.internal.broadcast;

import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.sintra.internal.broadcast.ReliableMessage.Echo;
import org.sintra.internal.broadcast.ReliableMessage.Ready;
import org.sintra.internal.broadcast.ReliableMessage.Send;
import org.sintra.internal.machine.Blueprint;
import org.sintra.internal.machine.Context;
import org.sintra.internal.machine.Host;
import org.sintra.internal.machine.InstanceId;
import org.sintra.internal.machine.InstanceKind;
import org.sintra.internal.machine.Quorums;
import org.sintra.internal.machine.Receipt;
import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.Hash;

/**
 * Bracha's reliable broadcast: every honest party delivers the same payload, or none delivers any. If the sender is
 * honest, they all deliver its payload.
 *
 * <ol>
 *   <li>The sender sends its payload to all.
 *   <li>Each party echoes that payload to all.
 *   <li>After a quorum of echoes of a payload, or t+1 readies, a party says that it is ready for it.
 *   <li>After 2t+1 readies, it delivers.
 * </ol>
 *
 * <p>A ready carries only a hash. The first honest ready rests on t+1 honest echoes, which bring everyone the payload.
 */
public final class ReliableMachine implements BroadcastMachine<ReliableMessage> {
    private final Host<ReliableMessage> host;
    private final Context<ReliableMessage> context;
    private final int sender;

    private final Map<Hash, Bytes> payloads = new HashMap<>();
    private final Map<Integer, Hash> echoes = new HashMap<>();
    private final Map<Integer, Hash> readies = new HashMap<>();
    private @Nullable Bytes echoed;
    private boolean hasSent;
    private boolean isReady;

    private ReliableMachine(Host<ReliableMessage> host, int sender) {
        this.host = host;
        this.context = Context.of(host);
        this.sender = sender;
    }

    public static Blueprint<ReliableMessage, ReliableMachine> blueprint(InstanceId id, Consumer<Bytes> listener) {
        return new Blueprint<>(
                id,
                InstanceKind.RELIABLE_BROADCAST,
                (in, parties) -> ReliableMessage.read(in),
                host -> new ReliableMachine(host, id.sender()),
                listener::accept);
    }

    @Override
    public void start(List<ReliableMessage> said) {
        for (ReliableMessage message : said) {
            hasSent |= message instanceof Send;
            isReady |= message instanceof Ready;
            echoed = message instanceof Echo echo ? echo.payload() : echoed;
        }
    }

    @Override
    public void send(Bytes payload) {
        if (!hasSent) {
            hasSent = true;
            context.sendAll(new Send(payload));
        }
    }

    @Override
    public Receipt receive(int from, ReliableMessage message) {
        if (message instanceof Send send) {
            if (from != sender) {
                return context.fault(from, "sent a payload in another party's broadcast");
            }
            echo(send.payload());
        } else if (message instanceof Echo echo && !echoes.containsKey(from)) {
            Hash hash = Closing.hashOf(context.verifier(), context.scope(), echo.payload());
            echoes.put(from, hash);
            payloads.putIfAbsent(hash, echo.payload());
            proceed(hash);
        } else if (message instanceof Ready ready && !readies.containsKey(from)) {
            readies.put(from, ready.payload());
            proceed(ready.payload());
        }
        return Receipt.DONE;
    }

    private void echo(Bytes payload) {
        if (echoed == null) {
            echoed = payload;
            context.sendAll(new Echo(payload));
        }
    }

    private void proceed(Hash hash) {
        Quorums quorums = context.quorums();
        int echoCount = Collections.frequency(echoes.values(), hash);
        int readyCount = Collections.frequency(readies.values(), hash);
        if (!isReady && (echoCount >= quorums.broadcast() || readyCount >= quorums.oneHonest())) {
            isReady = true;
            context.sendAll(new Ready(hash));
        }
        Bytes payload = payloads.get(hash);
        if (payload != null && readyCount >= quorums.honestMajority()) {
            deliver(payload);
        }
    }

    private void deliver(Bytes payload) {
        echo(payload);
        host.retire(said -> said instanceof Ready || said.equals(new Echo(payload)), payload);
    }
}
