package org.sintra.bench;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.sintra.Node;
import org.sintra.cli.io.FreePorts;
import org.sintra.internal.group.Durability;
import org.sintra.internal.group.GroupSpec;
import org.sintra.internal.keys.Dealer;
import org.sintra.internal.keys.KeyFolders;

/** A group as an operator runs it, from dealt folders, but with all nodes in this JVM. Closing removes the folders. */
public final class DealtGroup implements AutoCloseable {

    private final GroupSpec spec;
    private final Path dir;
    private final List<Node> open = new ArrayList<>();

    DealtGroup(int parties, Durability durability) throws IOException {
        this(parties, spec -> spec.withDurability(durability));
    }

    public DealtGroup(int parties, UnaryOperator<GroupSpec> settings) throws IOException {
        spec = settings.apply(GroupSpec.loopback("bench", FreePorts.pick(parties)));
        dir = Files.createTempDirectory("sintra-bench-");
        if (Set.of("tmpfs", "ramfs").contains(Files.getFileStore(dir).type())) {
            System.err.println("WARNING: " + dir + " is in memory, where a sync costs nothing; set java.io.tmpdir");
        }
        KeyFolders.write(dir, Dealer.deal(spec, new SecureRandom(), (found, needed) -> {}), Map.of());
    }

    public Path folder(String name) {
        return dir.resolve(name);
    }

    Node open(int party) throws IOException {
        Node node = Node.open(dir.resolve(spec.parties().get(party).name()));
        open.add(node);
        return node;
    }

    public List<Node> openAll() throws IOException {
        List<Node> nodes = new ArrayList<>();
        for (int party = 0; party < spec.parties().size(); party++) {
            nodes.add(open(party));
        }
        return nodes;
    }

    void closeNodes() {
        open.forEach(Node::close);
        open.clear();
    }

    @Override
    public void close() throws IOException {
        closeNodes();
        // Nobody else can write to a temporary folder, so nobody can slip a link into it.
        MoreFiles.deleteRecursively(dir, RecursiveDeleteOption.ALLOW_INSECURE);
    }
}
