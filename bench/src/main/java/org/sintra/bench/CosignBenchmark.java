package org.sintra.bench;

import com.google.common.base.Splitter;
import com.google.common.net.HostAndPort;
import java.security.SecureRandom;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;
import org.sintra.cosign.internal.bls.Bls;
import org.sintra.cosign.internal.bls.BlsSecret;
import org.sintra.cosign.internal.bls.Libraries;
import org.sintra.cosign.internal.roster.Cosignature;
import org.sintra.cosign.internal.roster.Cosigner;
import org.sintra.cosign.internal.roster.Mask;
import org.sintra.cosign.internal.roster.Members;
import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.Decoder;
import org.sintra.internal.wire.Hash;
import org.sintra.internal.wire.MalformedException;

/** Verifying a collective signature, from its stored bytes. At 667 of 1,000 the default threshold is just met, and at 500 the most keys are added. */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Fork(1)
@Warmup(iterations = 2, time = 1)
@Measurement(iterations = 5, time = 1)
@SuppressWarnings("NullAway.Init") // JMH sets the fields.
public class CosignBenchmark {
    /** The signers, and the roster's size. */
    @Param({"1/1", "500/1000", "667/1000", "1000/1000"})
    public String size;

    private final Bytes statement = Bytes.utf8("a checkpoint");
    private Members roster;
    private Bytes encoded;

    @Setup
    public void sign() {
        List<Integer> numbers =
                Splitter.on('/').splitToStream(size).map(Integer::valueOf).toList();
        Bls bls = Libraries.fastest();
        SecureRandom random = new SecureRandom();
        List<Cosigner> all = Cosigner.draw(
                bls,
                Collections.nCopies(numbers.get(1), HostAndPort.fromParts("localhost", 1)),
                () -> random.generateSeed(BlsSecret.BYTES));
        List<Cosigner> signers = all.subList(0, numbers.get(0));
        roster = all.get(0).roster();
        Bytes message = Members.message(roster.hash(), statement.hash());
        encoded = new Cosignature(
                        roster.hash(),
                        statement.hash(),
                        Mask.of(signers.stream().map(Cosigner::index).toList()).encode(roster.size()),
                        bls.sumSignatures(signers.stream()
                                        .map(signer -> bls.sign(signer.secret(), message))
                                        .toList())
                                .encode())
                .encode();
    }

    @Benchmark
    public Mask verify() throws MalformedException {
        return Decoder.decode(encoded, Cosignature::read).verify(roster, Hash.of(statement), 1);
    }
}
