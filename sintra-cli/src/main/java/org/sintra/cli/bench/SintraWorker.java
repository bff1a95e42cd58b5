package org.sintra.cli.bench;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.sintra.Node;
import org.sintra.channel.Channel;
import org.sintra.channel.GapException;
import org.sintra.cli.io.ChannelKind;
import org.sintra.cli.load.Setup;
import org.sintra.cli.load.Worker;
import org.sintra.service.Client;
import org.sintra.service.ReplicatedService;
import org.sintra.service.StateMachine;

/** A party of a benchmark, or all its clients. It uses the exported API alone. */
public final class SintraWorker {
    private static final String ID = "bench";

    private final Worker worker;
    private final Setup setup;
    private final Path folder;
    private final int index;

    private SintraWorker(Worker worker) {
        this.worker = worker;
        this.setup = worker.assignment().setup();
        this.folder = Path.of(worker.assignment().folder());
        this.index = worker.assignment().index();
    }

    public static void main(String[] args) throws IOException, InterruptedException {
        new SintraWorker(new Worker()).run();
    }

    private void run() throws IOException, InterruptedException {
        if (!worker.assignment().isParty()) {
            runClients();
        } else if (setup.clients() > 0) {
            runReplica(Node.open(folder.resolve(Sintra.partyName(index))));
        } else {
            Channel channel = setup.channel().open(Node.open(folder.resolve(Sintra.partyName(index))), ID, 0);
            new Thread(() -> read(channel), "worker-reader").start();
            worker.run(sender -> channel::send);
        }
    }

    private void read(Channel channel) {
        while (true) {
            try {
                worker.onDelivered(channel.receive());
            } catch (GapException gap) {
                worker.onGap();
                skip(channel, gap);
            } catch (InterruptedException e) {
                Worker.fail(e);
            }
        }
    }

    private static void skip(Channel channel, GapException gap) {
        try {
            channel.seek(gap.nextAvailable());
        } catch (GapException prunedMeanwhile) {
            // The next read reports the longer gap.
        }
    }

    @SuppressWarnings("FutureReturnValueIgnored") // The future never fails.
    private void runReplica(Node node) throws InterruptedException {
        ReplicatedService service = setup.channel() == ChannelKind.SECURE
                ? ReplicatedService.startSecure(node, ID, new Echo())
                : ReplicatedService.start(node, ID, new Echo());
        service.whenStopped().thenAccept(reason -> Worker.fail(new IllegalStateException(reason)));
        worker.run(sender -> {
            throw new IllegalStateException("a replica sends nothing");
        });
    }

    @SuppressWarnings("FutureReturnValueIgnored") // A request that fails ends the process.
    private void runClients() throws IOException, InterruptedException {
        List<Client> clients = new ArrayList<>();
        for (int client = 0; client < setup.clients(); client++) {
            clients.add(Client.open(folder.resolve(Sintra.clientName(client)), ID));
        }
        worker.run(sender -> command -> clients.get(sender)
                .invokeAsync(command, Conductor.patience(setup))
                .whenComplete(this::onOutcome));
    }

    private void onOutcome(byte @Nullable [] result, @Nullable Throwable failure) {
        if (failure == null) {
            worker.onResult(requireNonNull(result));
        } else {
            Worker.fail(failure);
        }
    }

    private final class Echo implements StateMachine {
        @Override
        public byte[] apply(byte[] command) {
            return worker.apply(command);
        }

        @Override
        public byte[] query(byte[] query) {
            throw new UnsupportedOperationException();
        }

        @Override
        public void writeSnapshot(OutputStream out) throws IOException {
            worker.receipts().write(out);
        }

        @Override
        public void readSnapshot(InputStream in) throws IOException {
            worker.receipts().read(in);
        }
    }
}
