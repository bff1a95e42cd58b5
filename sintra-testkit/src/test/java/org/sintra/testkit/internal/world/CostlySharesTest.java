package org.sintra.testkit.internal.world;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.reflect.Reflection;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.sintra.internal.binary.Bias;
import org.sintra.internal.binary.BinaryMachine;
import org.sintra.internal.binary.BinaryMessage;
import org.sintra.internal.binary.BinaryMessage.Abstain;
import org.sintra.internal.binary.BinaryMessage.Grounds;
import org.sintra.internal.binary.BinaryMessage.PreVote;
import org.sintra.internal.binary.Votes;
import org.sintra.internal.machine.Certificate;
import org.sintra.internal.machine.Context;
import org.sintra.internal.machine.Host;
import org.sintra.internal.machine.Keyring;
import org.sintra.internal.machine.PartySet;
import org.sintra.internal.machine.Quorums;
import org.sintra.internal.machine.Scope;
import org.sintra.internal.machine.Statement;
import org.sintra.internal.machine.Tally;
import org.sintra.internal.wire.Bytes;

/** RSA shares at party 0 of seven, where five make a certificate. */
class CostlySharesTest {
    private static final Scope SCOPE = new Scope(Bytes.utf8("orders"));
    private static final Statement VOTE = Votes.preVote(SCOPE, 1, true);

    private final Ledger ledger = new Ledger(DealtKeys.GROUP_NAME, new Quorums(7, 2), PartySet.EMPTY, true);
    private final Deque<Runnable> work = new ArrayDeque<>();
    private final List<Object> blamed = new ArrayList<>();
    private final List<Object> said = new ArrayList<>();
    private final List<Certificate> certificates = new ArrayList<>();
    private final Tally tally = new Tally(Context.of(host()), VOTE, certificates::add);

    @Test
    void signingWaitsForAWorker() {
        List<Bytes> shares = new ArrayList<>();
        tally.sign(shares::add);
        assertThat(shares).isEmpty();
        assertThat(runWork()).isOne();
        assertThat(shares).containsExactly(share(0, VOTE));
    }

    @Test
    void goodSharesAreCombinedOnceAndNeverChecked() {
        IntStream.range(0, 7).forEach(party -> tally.addShare(party, share(party, VOTE)));
        assertThat(certificates).isEmpty();
        assertThat(runWork()).isOne();
        assertThat(certificates).hasSize(1);
    }

    @Test
    void badSharesAreBlamedAndCostTwoCombinationsAndOneCheckForEachPeer() {
        tally.addShare(1, share(1, Votes.preVote(SCOPE, 2, true)));
        tally.addShare(2, Bytes.EMPTY);
        IntStream.of(0, 3, 4).forEach(party -> tally.addShare(party, share(party, VOTE)));
        assertThat(runWork()).isEqualTo(1 + 4);
        assertThat(blamed).containsExactly(1, 2);
        assertThat(certificates).isEmpty();

        IntStream.range(0, 7).forEach(party -> tally.addShare(party, share(party, VOTE)));
        assertThat(runWork()).isEqualTo(2 + 1);
        assertThat(certificates)
                .singleElement()
                .matches(made -> ledger.verifier().verifyCertificate(VOTE, made.bytes()));
    }

    @Test
    void aPartyThatPassesOffAnothersShareIsBlamedAlone() {
        tally.addShare(1, share(2, VOTE));
        IntStream.range(2, 7).forEach(party -> tally.addShare(party, share(party, VOTE)));
        runWork();
        assertThat(blamed).containsExactly(1);
        assertThat(certificates).hasSize(1);
    }

    @Test
    void aMainVoteNeverOvertakesThePreVote() {
        BinaryMachine.Proofs forBothBits =
                Reflection.newProxy(BinaryMachine.Proofs.class, (proxy, method, arguments) -> true);
        BinaryMachine machine = new BinaryMachine(Context.of(host()), Bias.NONE, forBothBits, verdict -> {});
        machine.propose(true);
        for (int party = 1; party < 7; party++) {
            boolean bit = party % 2 == 0;
            machine.receive(party, new PreVote(1, bit, Grounds.NONE, share(party, Votes.preVote(SCOPE, 1, bit))));
        }
        assertThat(runWork()).isOne();

        machine.receive(0, (BinaryMessage) said.get(0));
        runWork();
        assertThat(said).hasExactlyElementsOfTypes(PreVote.class, Abstain.class);
    }

    private Bytes share(int party, Statement statement) {
        return ledger.keyring(party).signShare(statement);
    }

    private int runWork() {
        int jobs = 0;
        for (; !work.isEmpty(); jobs++) {
            work.remove().run();
        }
        return jobs;
    }

    @SuppressWarnings("unchecked") // The types are those of Host's methods.
    private <M> Host<M> host() {
        Keyring keyring = ledger.keyring(0);
        return Reflection.newProxy(Host.class, (proxy, method, arguments) -> switch (method.getName()) {
            case "keyring" -> keyring;
            case "scope" -> SCOPE;
            case "advanced", "note" -> true;
            case "say" -> said.add(arguments[1]);
            case "fault" -> blamed.add(arguments[0]);
            case "offload" ->
                work.add(() -> ((Consumer<Object>) arguments[1]).accept(((Supplier<?>) arguments[0]).get()));
            default -> throw new AssertionError(method);
        });
    }
}
