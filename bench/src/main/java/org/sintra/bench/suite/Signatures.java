package org.sintra.bench.suite;

import static com.google.common.base.Preconditions.checkState;

import com.google.common.hash.HashCode;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.sintra.Node;
import org.sintra.bench.DealtGroup;
import org.sintra.internal.keys.KeyFolders;
import org.sintra.internal.keys.Membership;
import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.Hash;
import org.sintra.service.SigningClient;
import org.sintra.service.SigningService;
import org.sintra.service.internal.client.Gathering;
import org.sintra.service.internal.protocol.Answer;

/** How long the signing service takes when servers are silent or lie, and after many refreshes. All the nodes are in this JVM. */
final class Signatures {
    private static final int TURNS = 60;
    private static final int REFRESHES = 100;
    private static final String CLIENT = "alice";

    @FunctionalInterface
    private interface Signing {
        void sign(Bytes message) throws InterruptedException;
    }

    private Signatures() {}

    static void run() throws IOException, InterruptedException {
        for (int faults = 1; faults <= 3; faults++) {
            int parties = 3 * faults + 1;
            try (DealtGroup whole = deal(parties);
                    DealtGroup thinned = deal(parties);
                    SigningClient all = serve(whole, whole.openAll());
                    SigningClient some = serve(thinned, thinned.openAll().subList(faults, parties))) {
                compare("n = " + parties + ", t silent", over(all), over(some));
                compare(
                        "n = " + parties + ", t bad shares, without a network",
                        locally(whole, 0),
                        locally(whole, faults));
            }
        }
        try (DealtGroup fresh = deal(4);
                DealtGroup aged = deal(4)) {
            List<Node> nodes = aged.openAll();
            IntStream.range(0, REFRESHES).forEach(round -> Refreshes.refresh(nodes));
            try (SigningClient before = serve(fresh, fresh.openAll());
                    SigningClient after = serve(aged, nodes)) {
                compare("n = 4, in epoch " + nodes.get(0).group().epoch(), over(before), over(after));
            }
        }
    }

    private static DealtGroup deal(int parties) throws IOException {
        return new DealtGroup(parties, spec -> spec.withSigning(true).withClients(List.of(CLIENT)));
    }

    private static SigningClient serve(DealtGroup group, List<Node> nodes) throws IOException {
        nodes.forEach(SigningService::start);
        return SigningClient.open(group.folder(CLIENT));
    }

    private static Signing over(SigningClient client) {
        return message -> client.sign(message.unwrap());
    }

    /**
     * What a client waits for if each server has a machine of its own: one share, and its own work. The bad shares come first, from the
     * parties that are suspected last.
     */
    private static Signing locally(DealtGroup group, int bad) throws IOException {
        List<Membership> members = new ArrayList<>();
        for (String name : KeyFolders.readPublic(group.folder("public")).epoch().names()) {
            members.add(KeyFolders.readParty(group.folder(name)));
        }
        Hash digest = Hash.of(Bytes.utf8("one message"));
        Map<Integer, Answer.Signed> answers = new LinkedHashMap<>();
        members.subList(members.size() - bad, members.size())
                .forEach(liar -> answers.put(liar.self(), shareOf(liar, Hash.of())));
        members.forEach(member -> answers.putIfAbsent(member.self(), shareOf(member, digest)));
        return unused -> {
            answers.put(0, shareOf(members.get(0), digest));
            List<String> named = new ArrayList<>();
            Gathering gathering = new Gathering(members.get(0).group(), digest, named::add);
            checkState(answers.entrySet().stream()
                            .anyMatch(each -> gathering
                                    .take(each.getKey(), each.getValue())
                                    .isPresent())
                    && named.size() == bad);
        };
    }

    private static Answer.Signed shareOf(Membership member, Hash digest) {
        return new Answer.Signed(
                0,
                0,
                Optional.of(
                        member.signForClient(HashCode.fromBytes(digest.bytes().unwrap()))));
    }

    /** In turns of several signatures, since slower servers are still at work when the client has its result. */
    private static void compare(String what, Signing usual, Signing other) throws InterruptedException {
        List<Double> usualMillis = new ArrayList<>();
        List<Double> otherMillis = new ArrayList<>();
        for (int turn = 0; turn < 6; turn++) {
            usualMillis.add(meanMillis(usual));
            otherMillis.add(meanMillis(other));
        }
        double before = Refreshes.median(usualMillis);
        double after = Refreshes.median(otherMillis);
        Lab.report("%s: %s ms against %s ms, ratio %s", what, after, before, after / before);
    }

    private static double meanMillis(Signing signing) throws InterruptedException {
        long start = System.nanoTime();
        for (int message = 0; message < TURNS; message++) {
            signing.sign(Bytes.utf8("message " + message));
        }
        return (System.nanoTime() - start) / 1e6 / TURNS;
    }
}
