package org.sintra.testkit.internal.world;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.sintra.internal.keys.Membership;
import org.sintra.internal.machine.Keyring;
import org.sintra.internal.machine.PartySet;
import org.sintra.internal.machine.Quorums;
import org.sintra.internal.machine.Scope;
import org.sintra.internal.machine.Statement;
import org.sintra.internal.machine.Verifier;
import org.sintra.internal.multivalued.Scopes;
import org.sintra.internal.wire.Bytes;
import org.sintra.testkit.internal.world.MemoVerifier.Use;

/** Hands out the parties' real keyrings, sees all that is signed with them, and checks what honest parties sign. */
public final class Ledger {
    /** A question to which an honest party gives one answer. */
    private record Question(Scope scope, Statement.Kind kind, long number) {
        static Question of(Statement statement) {
            return new Question(statement.scope(), statement.kind(), statement.number());
        }
    }

    private final Quorums quorums;
    private final PartySet byzantine;
    private final List<Membership> members;
    private final MemoVerifier verifier;
    private final Map<Question, Map<Integer, Bytes>> answers = new HashMap<>();
    private final Map<Question, Bytes> certified = new HashMap<>();

    private final Map<Statement, Map<Integer, Bytes>> shares = new HashMap<>();

    Ledger(Quorums quorums, PartySet byzantine) {

        this.quorums = quorums;
        this.byzantine = byzantine;
        this.members = DealtKeys.of(DealtKeys.GROUP_NAME, quorums);
        this.verifier = new MemoVerifier(members.get(0).group().verifier(), this::onCertificate);
    }

    public Verifier verifier() {
        return verifier;
    }

    /** The certificate, if the Byzantine parties can make it from their keys and the shares that have been signed. */
    public Optional<Bytes> certificateOn(Statement statement) {
        return pooledShares(statement, keyring -> keyring.signShare(statement))
                .map(pool -> verifier.assembleCertificate(statement, pool));
    }

    /** The coin, if the Byzantine parties can compute it from their keys and the shares that have been released. */
    public Optional<Bytes> coin(Statement name) {
        return pooledShares(name, keyring -> keyring.releaseCoinShare(name))
                .map(pool -> verifier.assembleCoin(name, pool));
    }

    Keyring keyring(int party) {
        return new WatchedKeyring(members.get(party).keyring());
    }

    private Optional<List<Bytes>> pooledShares(Statement statement, Consumer<Keyring> contribute) {
        int needed = statement.kind().threshold(quorums);
        if (countHonest(shares.getOrDefault(statement, Map.of()).keySet()) + byzantine.size() < needed) {
            return Optional.empty();
        }
        IntStream.range(0, quorums.parties())
                .filter(byzantine::contains)
                .mapToObj(this::keyring)
                .forEach(contribute);
        return Optional.of(requireNonNull(shares.get(statement)).values().stream()
                .limit(needed)
                .toList());
    }

    private long countHonest(Set<Integer> parties) {
        return parties.stream().filter(party -> !byzantine.contains(party)).count();
    }

    /** The adversary must not learn a coin while it can still change what that coin decides. */
    private void onReleased(int party, Statement name) {
        long seen = name.number() == 0
                ? IntStream.range(0, quorums.parties())
                        .filter(holder -> certified.containsKey(
                                new Question(Scopes.set(name.scope(), holder), Statement.Kind.ECHO, 0)))
                        .count()
                : byzantine.size()
                        + countHonest(answers.getOrDefault(
                                        new Question(name.scope(), Statement.Kind.MAIN_VOTE, name.number()), Map.of())
                                .keySet());
        Violation.unless(
                byzantine.contains(party) || seen + quorums.faults() >= quorums.parties(),
                "early coin: %s releases its share of coin %s when it can have seen only %s main-votes or sets",
                party,
                name.number(),
                seen);
    }

    private void onSigned(int party, Statement statement) {
        Bytes before = answers.computeIfAbsent(Question.of(statement), unused -> new HashMap<>())
                .put(party, statement.value());
        Violation.unless(
                byzantine.contains(party) || before == null || before.equals(statement.value()),
                "equivocation: the honest party %s signed both %s and %s as its %s number %s",
                party,
                before,
                statement.value(),
                statement.kind(),
                statement.number());
    }

    /** Every certificate but that on a proposal needs so many shares that there cannot be two for one question. */
    private void onCertificate(Statement statement) {

        Bytes before = certified.put(Question.of(statement), statement.value());
        Violation.unless(
                statement.kind() == Statement.Kind.PROPOSAL || before == null || before.equals(statement.value()),
                "quorums: there are certificates on both %s and %s as the %s number %s",
                before,
                statement.value(),
                statement.kind(),
                statement.number());
    }

    private final class WatchedKeyring implements Keyring {
        private final Keyring real;

        WatchedKeyring(Keyring real) {
            this.real = real;
        }

        @Override
        public int self() {
            return real.self();
        }

        @Override
        public Verifier verifier() {
            return verifier;
        }

        @Override
        public Bytes sign(Statement statement) {
            onSigned(self(), statement);
            return verifier.made(Use.SIGNATURE, self(), statement, real.sign(statement));
        }

        @Override
        public Bytes signShare(Statement statement) {
            onSigned(self(), statement);
            return share(Use.SHARE, statement, real::signShare);
        }

        @Override
        public Bytes releaseCoinShare(Statement name) {
            onReleased(self(), name);
            return share(Use.COIN_SHARE, name, real::releaseCoinShare);
        }

        private Bytes share(Use use, Statement statement, Function<Statement, Bytes> maker) {
            return shares.computeIfAbsent(statement, unused -> new TreeMap<>())
                    .computeIfAbsent(self(), party -> verifier.made(use, party, statement, maker.apply(statement)));
        }
    }
}
