package org.sintra.cli.demo;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Lists;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.sintra.cli.io.FreePorts;
import org.sintra.internal.group.GroupFile;
import org.sintra.internal.group.GroupSpec;
import org.sintra.internal.group.PartySpec;
import org.sintra.internal.keys.Dealer;
import org.sintra.internal.keys.KeyFolders;

/** Sites of four {@code sintra serve} processes each, on loopback. Any thread may close it at any time, and then nothing is left. */
public final class SiteCluster implements AutoCloseable {
    static final int SERVERS = 4;
    private static final String CLIENT = "alice";
    private static final String SITES_FILE = "sites.toml";

    private final Stage stage;
    private final List<List<PartyProcess>> servers = new ArrayList<>();

    /** Starts nothing yet. */
    public SiteCluster(Duration patience) {
        this.stage = new Stage(
                folder -> ImmutableList.<String>builder()
                        .addAll(Jvms.sintraForRsa())
                        .add(
                                "serve",
                                "--parent=" + ProcessHandle.current().pid(),
                                "--sites",
                                folder.resolveSibling("..").resolve(SITES_FILE).toString(),
                                folder.toString())
                        .build(),
                patience);
    }

    /** The first leads. */
    static String nameOf(int site) {
        return "site-" + (char) ('a' + site);
    }

    /** Deals each site's keys, and starts its servers. Other sites reach those through the ports that {@code fromAbroad} gives for theirs. */
    public void start(int sites, UnaryOperator<List<Integer>> fromAbroad) throws IOException {
        List<List<Integer>> ports = Lists.partition(FreePorts.pick(sites * SERVERS), SERVERS);
        List<GroupSpec> groups = IntStream.range(0, sites)
                .mapToObj(site -> groupOf(site, ports.get(site)))
                .toList();
        List<Dealer.Deal> deals = groups.parallelStream()
                .map(group -> Dealer.deal(group, new SecureRandom(), (found, needed) -> {}))
                .toList();
        stage.prepare(root -> {
            StringBuilder file = new StringBuilder();
            for (int site = 0; site < sites; site++) {
                KeyFolders.write(root.resolve(nameOf(site)), deals.get(site), Map.of());
                Files.writeString(
                        root.resolve(nameOf(site)).resolve("public").resolve("group.toml"),
                        GroupFile.format(groupOf(site, fromAbroad.apply(ports.get(site)))));
                file.append("[[site]]\nname = \"%1$s\"\npublic = \"%1$s/public\"\n".formatted(nameOf(site)));
            }
            Files.writeString(root.resolve(SITES_FILE), file);
        });
        for (GroupSpec group : groups) {
            List<PartyProcess> started = new ArrayList<>();
            for (PartySpec party : group.parties()) {
                started.add(stage.launch(group.name(), party));
            }
            servers.add(started);
        }
    }

    public Path clientFolder(int site) {
        return stage.folder().resolve(nameOf(site)).resolve(CLIENT);
    }

    List<PartyProcess> serversOf(int site) {
        return servers.get(site);
    }

    @Override
    public void close() {
        stage.close();
    }

    private static GroupSpec groupOf(int site, List<Integer> ports) {
        return GroupSpec.loopback(nameOf(site), ports).withSite(true).withClients(List.of(CLIENT));
    }
}
