package org.sintra.channel.internal.fifo;

import com.google.common.collect.Iterables;
import com.google.common.collect.Streams;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.sintra.channel.internal.fifo.FifoMessage.Began;
import org.sintra.channel.internal.fifo.FifoMessage.Reached;
import org.sintra.channel.internal.fifo.FifoMessage.Streamed;
import org.sintra.channel.internal.lane.Batch;
import org.sintra.channel.internal.lane.Leftovers;
import org.sintra.internal.machine.ChannelId;
import org.sintra.internal.machine.Ending;
import org.sintra.internal.machine.Host;
import org.sintra.internal.machine.Keyring;
import org.sintra.internal.machine.Quorums;
import org.sintra.internal.machine.Scope;
import org.sintra.internal.machine.Succession;
import org.sintra.internal.machine.Verifier;
import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.Decoder;
import org.sintra.internal.wire.Encoder;

/**
 * How a reliable or consistent channel outlives a term. Each lane ends at the furthest certificate that n−t parties held when they
 * stopped. That covers all that its sender has let go of, and it sends the rest again. A party that had delivered more passes over
 * that.
 */
record FifoSuccession(ChannelId channel) implements Succession<FifoMessage> {
    @Override
    public Optional<Bytes> evidence(List<FifoMessage> said, Verifier verifier, Optional<Ending> start) {
        List<Attestation> proofs = List.copyOf(proofsIn(said).values());
        boolean isDue = isClosed(proofs, verifier.quorums()) ? start.isPresent() : !proofs.isEmpty();
        return isDue
                ? Optional.of(new Encoder().list(proofs, Attestation::write).toBytes())
                : Optional.empty();
    }

    @Override
    public List<Word<FifoMessage>> carry(
            List<FifoMessage> said, Former former, Keyring keyring, Optional<Ending> agreed) {
        Ending ending = agreed.orElse(Ending.none(channel));
        Began old = Began.in(said, former.names().size());
        Map<Integer, Attestation> proofs = proofsIn(said);
        List<Long> counts = IntStream.range(0, former.names().size())
                .mapToObj(lane -> Optional.ofNullable(proofs.get(lane))
                        .map(proof -> proof.mark().count())
                        .orElse(old.counts().get(lane)))
                .toList();
        Map<String, Long> seen = Ending.byName(
                former.names(),
                Streams.zip(counts.stream(), old.floors().stream(), Math::max).toList());
        long missed = ending.counts().entrySet().stream()
                .mapToLong(count -> Math.max(0, count.getValue() - seen.getOrDefault(count.getKey(), 0L)))
                .sum();
        List<String> names = keyring.verifier().names();
        Began began = new Began(
                Streams.stream(Iterables.filter(said, Reached.class))
                        .mapToLong(reached -> reached.slot() + 1)
                        .max()
                        .orElse(old.slot()),
                old.positionAt(counts) + missed,
                names.stream().map(ending::countOf).toList(),
                names.stream()
                        .map(name -> Math.max(
                                ending.countOf(name),
                                former.staying().contains(name) ? seen.getOrDefault(name, 0L) : 0))
                        .toList(),
                ending.isClosed()
                        || old.isClosed()
                        || former.quorums()
                                .filter(quorums -> isClosed(proofs.values(), quorums))
                                .isPresent());
        List<Word<FifoMessage>> words = new ArrayList<>(List.of(new Word<>(Host.NOBODY, began)));
        if (!began.isClosed() && former.self() >= 0) {
            leftovers(said, former.self(), counts.get(former.self()), Optional.ofNullable(proofs.get(former.self())))
                    .signedAnew(began.counts().get(keyring.self()), keyring, scope())
                    .forEach(batch -> words.add(new Word<>(Host.EVERYONE, new Streamed(batch))));
        }
        return words;
    }

    /** The furthest genuine certificate on each lane that has one. */
    Collection<Attestation> furthest(List<Bytes> evidence, Verifier verifier) {
        int parties = verifier.quorums().parties();
        Map<Integer, Attestation> byLane = new TreeMap<>();
        evidence.stream()
                .flatMap(each ->
                        Decoder.attempt(each, in -> in.list(0, parties, proof -> Attestation.read(proof, parties)))
                                .stream())
                .flatMap(List::stream)
                .sorted(Comparator.comparingLong(Attestation::number).reversed())
                .filter(proof -> !byLane.containsKey(proof.lane())
                        && verifier.verifyCertificate(proof.mark().echo(scope()), proof.certificate()))
                .forEachOrdered(proof -> byLane.putIfAbsent(proof.lane(), proof));
        return byLane.values();
    }

    /** Positions are each party's own, so the ending's is merely the number of all messages. */
    Ending endingAt(Collection<Attestation> furthest, Began began, Verifier verifier) {
        List<Long> counts = new ArrayList<>(began.counts());
        furthest.forEach(proof -> counts.set(proof.lane(), proof.mark().count()));
        return new Ending(
                channel,
                isClosed(furthest, verifier.quorums()),
                0,
                counts.stream().mapToLong(count -> count).sum(),
                Ending.byName(verifier.names(), counts),
                List.of());
    }

    private Scope scope() {
        return channel.id().scope(channel.kind());
    }

    private static Leftovers leftovers(
            List<FifoMessage> said, int self, long deliveredCount, Optional<Attestation> proof) {
        List<Batch> own = Streams.stream(Iterables.filter(said, Streamed.class))
                .map(Streamed::batch)
                .filter(batch -> batch.lane() == self)
                .toList();
        long delivered = proof.map(Attestation::number).orElse(0L);
        long unsettled = own.stream()
                .filter(batch -> batch.tip().number() <= delivered)
                .mapToLong(Batch::messageCount)
                .sum();
        return new Leftovers(
                deliveredCount - unsettled,
                own,
                proof.filter(last -> last.mark().isLast()).isPresent());
    }

    private static Map<Integer, Attestation> proofsIn(List<FifoMessage> said) {
        Map<Integer, Attestation> byLane = new TreeMap<>();
        Iterables.filter(said, Reached.class)
                .forEach(reached -> byLane.put(reached.attestation().lane(), reached.attestation()));
        return byLane;
    }

    private static boolean isClosed(Collection<Attestation> proofs, Quorums quorums) {
        return proofs.stream().filter(proof -> proof.mark().isLast()).count() >= quorums.oneHonest();
    }
}
