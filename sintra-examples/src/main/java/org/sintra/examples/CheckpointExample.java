package org.sintra.examples;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.security.SignatureException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeoutException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.sintra.LocalGroup;
import org.sintra.channel.AtomicChannel;
import org.sintra.cosign.CollectiveSignature;
import org.sintra.cosign.LocalWitnesses;
import org.sintra.cosign.RefusedException;
import org.sintra.cosign.Roster;
import org.sintra.cosign.StatementCheck;

/**
 * Outside witnesses vouch for an atomic channel's checkpoints, so that an auditor need not trust the group. A checkpoint is a position and a hash of all that was
 * delivered before it. No witness signs two hashes for one position, and any two thresholds share an honest witness, so the group cannot show two
 * histories.
 */
public final class CheckpointExample {
    /** One witness's rule. One that runs for real keeps its map on disk. */
    private static final class OnePerPosition implements StatementCheck {
        private final Map<String, String> signed = new HashMap<>();

        @Override
        public boolean accepts(String collector, byte[] statement) {
            Matcher parts = CHECKPOINT.matcher(new String(statement, UTF_8));
            return parts.matches()
                    && signed.computeIfAbsent(parts.group(1), position -> parts.group(2))
                            .equals(parts.group(2));
        }
    }

    private static final Pattern CHECKPOINT = Pattern.compile("ledger at (0|[1-9][0-9]*): ([0-9a-f]{64})");
    private static final Duration PATIENCE = Duration.ofSeconds(30);

    private CheckpointExample() {}

    public static void main(String[] args) throws InterruptedException, TimeoutException, NoSuchAlgorithmException {
        List<String> history = order(List.of("Ada pays Bo 5", "Bo pays Cy 3", "Cy pays Ada 1"));
        List<String> rewritten = List.of("Ada pays Bo 5", "Bo pays Cy 300", "Cy pays Ada 1");
        Roster roster;
        CollectiveSignature vouched;
        try (LocalWitnesses witnesses = LocalWitnesses.start(10, index -> new OnePerPosition())) {
            roster = witnesses.roster();
            vouched = witnesses.witness(0).collect(checkpoint(history), PATIENCE);
            try {
                witnesses.witness(1).collect(checkpoint(rewritten), PATIENCE);
                System.out.println("A second checkpoint for position 3 is signed");
            } catch (RefusedException e) {
                System.out.println("A second checkpoint for position 3 is refused");
            }
        }
        // The group and the witnesses are gone. The auditor has the roster, a history and the signature.
        System.out.println("The delivered history: " + audit(roster, history, vouched));
        System.out.println("A rewritten history: " + audit(roster, rewritten, vouched));
    }

    private static List<String> order(List<String> entries) throws InterruptedException {
        try (LocalGroup group = LocalGroup.start(4)) {
            List<AtomicChannel> ledger = group.nodes().stream()
                    .map(node -> new AtomicChannel(node, "ledger"))
                    .toList();
            List<String> delivered = new ArrayList<>();
            for (String entry : entries) {
                ledger.get(0).send(entry.getBytes(UTF_8));
                delivered.add(new String(ledger.get(3).receive(), UTF_8));
            }
            return delivered;
        }
    }

    private static String audit(Roster roster, List<String> history, CollectiveSignature signature)
            throws NoSuchAlgorithmException {
        try {
            roster.verify(checkpoint(history), signature);
            return "vouched for";
        } catch (SignatureException e) {
            return String.valueOf(e.getMessage());
        }
    }

    private static byte[] checkpoint(List<String> history) throws NoSuchAlgorithmException {
        MessageDigest sha = MessageDigest.getInstance("SHA-256");
        byte[] chain = new byte[sha.getDigestLength()];
        for (String entry : history) {
            sha.update(chain);
            chain = sha.digest(entry.getBytes(UTF_8));
        }
        return ("ledger at " + history.size() + ": " + HexFormat.of().formatHex(chain)).getBytes(UTF_8);
    }
}
