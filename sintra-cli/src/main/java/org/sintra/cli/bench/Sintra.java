package org.sintra.cli.bench;

import static com.google.common.collect.ImmutableList.toImmutableList;

import com.google.common.collect.ImmutableList;
import com.google.common.net.HostAndPort;
import java.io.IOException;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.sintra.cli.load.Setup;
import org.sintra.internal.group.Durability;
import org.sintra.internal.group.GroupSpec;
import org.sintra.internal.group.PartySpec;
import org.sintra.internal.keys.Dealer;
import org.sintra.internal.keys.KeyFolders;
import org.sintra.internal.machine.Quorums;

/** This library, run from dealt folders as an operator would. */
public final class Sintra implements Contender {
    /** At full speed, the default for a journal in memory lasts little longer than a pause of the collector. */
    private static final long MEMORY_RETENTION_BYTES = 64 << 20;

    static String partyName(int party) {
        return "party-" + party;
    }

    static String clientName(int client) {
        return "client-" + client;
    }

    @Override
    public Class<?> worker() {
        return SintraWorker.class;
    }

    @Override
    public void prepare(Setup setup, Path folder, List<Integer> listeningPorts, List<Integer> reachedPorts)
            throws IOException {
        ImmutableList<PartySpec> parties = IntStream.range(0, setup.parties())
                .mapToObj(party -> new PartySpec(
                        partyName(party), loopback(reachedPorts.get(party)), loopback(listeningPorts.get(party))))
                .collect(toImmutableList());
        GroupSpec spec = new GroupSpec("bench", Quorums.mostFaults(setup.parties()), setup.fastPath(), parties)
                .withDurability(setup.durability())
                .withClients(IntStream.range(0, setup.clients())
                        .mapToObj(Sintra::clientName)
                        .toList());
        if (setup.durability() == Durability.MEMORY) {
            spec = spec.withRetentionBytes(MEMORY_RETENTION_BYTES);
        }
        KeyFolders.write(folder, Dealer.deal(spec, new SecureRandom(), (found, needed) -> {}), Map.of());
    }

    private static HostAndPort loopback(int port) {
        return HostAndPort.fromParts("127.0.0.1", port);
    }
}
