package org.sintra.testkit.internal.world;

import static java.util.Objects.requireNonNull;

import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.sintra.internal.binary.CoinToss;
import org.sintra.internal.binary.Votes;
import org.sintra.internal.keys.Membership;
import org.sintra.internal.machine.Decryptor;
import org.sintra.internal.machine.Keyring;
import org.sintra.internal.machine.PartySet;
import org.sintra.internal.machine.Quorums;
import org.sintra.internal.machine.Scope;
import org.sintra.internal.machine.Statement;
import org.sintra.internal.machine.Verifier;
import org.sintra.internal.multivalued.Scopes;
import org.sintra.internal.wire.Bytes;
import org.sintra.testkit.internal.world.MemoVerifier.Use;

/**
 * Hands out the parties' real keyrings, sees all that is signed with them, and checks what honest parties sign. A
 * signature that dies with its process has harmed nobody, so across restarts only those count that have been sent.
 */
public final class Ledger {
    /** A question to which an honest party gives one answer. */
    private record Question(Scope scope, Statement.Kind kind, long number) {
        static Question of(Statement statement) {
            return new Question(statement.scope(), statement.kind(), statement.number());
        }
    }

    private record Signed(Statement statement, Bytes bytes) {}

    /** Every signature or share ends in so many bytes that are its own, and that appear in a multi-signature of it. */
    private static final int TELLING_BYTES = 64;

    /** Signatures follow the payloads, so only the end of a packet is searched. */
    private static final int SEARCHED_BYTES = 4096;

    private final Quorums quorums;
    private final PartySet byzantine;
    private final List<Membership> members;
    private final Certifier certifier;
    private final MemoVerifier verifier;
    private final Ciphers ciphers;
    private final Map<Question, Map<Integer, Bytes>> sentAnswers = new HashMap<>();
    private final Map<Statement, Map<Integer, Bytes>> sentShares = new HashMap<>();
    private final Map<Statement, Map<Integer, Bytes>> madeShares = new HashMap<>();
    private final Map<Question, Set<Integer>> honestSigners = new HashMap<>();
    private final Map<Statement, Bytes> coins = new HashMap<>();
    private final Map<Question, Bytes> certified = new HashMap<>();

    Ledger(String groupName, Quorums quorums, PartySet byzantine, boolean isRsa) {
        this.quorums = quorums;
        this.byzantine = byzantine;
        this.members = DealtKeys.of(groupName, quorums);
        this.certifier = Certifier.of(groupName, quorums, isRsa);
        this.verifier = new MemoVerifier(members.get(0).group().verifier(), certifier, this::onCertificate);
        this.ciphers = new Ciphers(members);
    }

    public Ciphers ciphers() {
        return ciphers;
    }

    public Verifier verifier() {
        return verifier;
    }

    /** How many signatures all parties have verified, those in multi-signatures included. */
    public long signatureChecks() {
        return verifier.signatureChecks();
    }

    /** The certificate, if the Byzantine parties can make it from their keys and the shares that have been sent. */
    public Optional<Bytes> certificateOn(Statement statement) {
        return pooledShares(statement, keyring -> keyring.signShare(statement))
                .map(pool -> verifier.assembleCertificate(statement, pool));
    }

    /** The coin, if the Byzantine parties can compute it from their keys and the shares that have been sent. */
    public Optional<Bytes> coin(Statement name) {
        if (!coins.containsKey(name)) {
            pooledShares(name, keyring -> keyring.releaseCoinShare(name))
                    .ifPresent(pool -> coins.put(name, verifier.assembleCoin(name, pool)));
        }
        return Optional.ofNullable(coins.get(name));
    }

    /** A keyring for one process. */
    WatchedKeyring keyring(int party) {
        return new WatchedKeyring(members.get(party).keyring());
    }

    private Optional<List<Bytes>> pooledShares(Statement statement, Consumer<Keyring> contribute) {
        int needed = statement.kind().threshold(quorums);
        long honest = sentShares.getOrDefault(statement, Map.of()).keySet().stream()
                .filter(party -> !byzantine.contains(party))
                .count();
        if (honest + byzantine.size() < needed) {
            return Optional.empty();
        }
        IntStream.range(0, quorums.parties())
                .filter(byzantine::contains)
                .mapToObj(this::keyring)
                .forEach(contribute);
        return Optional.of(requireNonNull(sentShares.get(statement)).values().stream()
                .limit(needed)
                .toList());
    }

    /** The adversary must not learn a coin while it can still change what that coin decides. */
    private void checkNotEarly(int party, Statement name) {
        Question mainVote = new Question(name.scope(), Statement.Kind.MAIN_VOTE, name.number());
        long seen = name.number() == 0
                ? IntStream.range(0, quorums.parties())
                        .filter(holder -> certified.containsKey(
                                new Question(Scopes.set(name.scope(), holder), Statement.Kind.ECHO, 0)))
                        .count()
                : byzantine.size()
                        + honestSigners.getOrDefault(mainVote, Set.of()).size();
        Violation.unless(
                byzantine.contains(party) || seen + quorums.faults() >= quorums.parties(),
                "early coin: %s releases its share of coin %s when it can have seen only %s main-votes or sets",
                party,
                name.number(),
                seen);
    }

    /** A pre-vote that is signed after the party's coin share has left must be the coin's, or the adversary could steer it. */
    private void checkFollowsCoin(int party, Statement preVote) {
        Statement name = CoinToss.nameOf(preVote.scope(), preVote.number() - 1);
        Violation.unless(
                !sentShares.getOrDefault(name, Map.of()).containsKey(party)
                        || coin(name)
                                .map(coin -> Votes.preVote(preVote.scope(), (int) preVote.number(), Votes.bitOf(coin)))
                                .equals(Optional.of(preVote)),
                "early coin: %s has released its share of coin %s, and then does not follow it",
                party,
                name.number());
    }

    /** A party that loses one disk after another asks to come back under the same number, which is harmless. */
    private void checkSame(int party, Statement statement, @Nullable Bytes before) {
        Violation.unless(
                byzantine.contains(party)
                        || statement.kind() == Statement.Kind.COMEBACK
                        || before == null
                        || before.equals(statement.value()),
                "equivocation: the honest party %s signed both %s and %s as its %s number %s",
                party,
                String.valueOf(before),
                statement.value(),
                statement.kind(),
                statement.number());
    }

    private void publish(int party, Signed signed) {
        Statement statement = signed.statement();
        checkSame(
                party,
                statement,
                sentAnswers
                        .computeIfAbsent(Question.of(statement), unused -> new HashMap<>())
                        .put(party, statement.value()));
        sentShares.computeIfAbsent(statement, unused -> new TreeMap<>()).put(party, signed.bytes());
    }

    /** Every certificate but that on a proposal needs so many shares that there cannot be two for one question. */
    private void onCertificate(Statement statement) {
        Bytes before = certified.put(Question.of(statement), statement.value());
        Violation.unless(
                statement.kind() == Statement.Kind.PROPOSAL || before == null || before.equals(statement.value()),
                "quorums: there are certificates on both %s and %s as the %s number %s",
                String.valueOf(before),
                statement.value(),
                statement.kind(),
                statement.number());
    }

    /** A real keyring, watched. */
    final class WatchedKeyring implements Keyring {
        private final Keyring real;
        private final Map<Question, Bytes> answers = new HashMap<>();
        private final Map<String, Signed> unsent = new LinkedHashMap<>();

        private WatchedKeyring(Keyring real) {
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
            return make(Use.SIGNATURE, statement, real::sign);
        }

        @Override
        public Bytes signShare(Statement statement) {
            if (statement.kind() == Statement.Kind.PRE_VOTE && statement.number() > 1 && !byzantine.contains(self())) {
                checkFollowsCoin(self(), statement);
            }
            return make(Use.SHARE, statement, same -> certifier.signShare(self(), same));
        }

        @Override
        public Bytes releaseCoinShare(Statement name) {
            checkNotEarly(self(), name);
            return make(Use.COIN_SHARE, name, real::releaseCoinShare);
        }

        @Override
        public Decryptor decryptor() {
            return ciphers.decryptorOf(self());
        }

        void onSent(Bytes packet) {
            String searched = tail(packet, SEARCHED_BYTES);
            unsent.entrySet().removeIf(entry -> {
                boolean isInside = searched.contains(entry.getKey());
                if (isInside) {
                    publish(self(), entry.getValue());
                }
                return isInside;
            });
        }

        private Bytes make(Use use, Statement statement, Function<Statement, Bytes> maker) {
            checkSame(self(), statement, answers.put(Question.of(statement), statement.value()));
            Bytes bytes = madeShares
                    .computeIfAbsent(statement, unused -> new HashMap<>())
                    .computeIfAbsent(self(), party -> verifier.made(use, party, statement, maker.apply(statement)));
            if (byzantine.contains(self())) {
                publish(self(), new Signed(statement, bytes));
            } else {
                honestSigners
                        .computeIfAbsent(Question.of(statement), unused -> new HashSet<>())
                        .add(self());
                unsent.put(tail(bytes, TELLING_BYTES), new Signed(statement, bytes));
            }
            return bytes;
        }

        /** As a string, which the JDK searches quickly. */
        private static String tail(Bytes bytes, int most) {
            int length = Math.min(most, bytes.size());
            return new String(bytes.unwrap(), bytes.size() - length, length, StandardCharsets.ISO_8859_1);
        }
    }
}
