package org.sintra.bench;

import static org.sintra.bench.Schemes.LABEL;
import static org.sintra.bench.Schemes.MESSAGE;
import static org.sintra.bench.Schemes.PLAINTEXT;

import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Warmup;
import org.sintra.crypto.Ciphertext;
import org.sintra.crypto.ThresholdCipher.Header;
import org.sintra.crypto.ThresholdCipher.Share;

/** The cost of each threshold operation, on one thread. The iterations are short because there are 68 trials. */
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Warmup(iterations = 1, time = 2)
@Measurement(iterations = 5, time = 250, timeUnit = TimeUnit.MILLISECONDS)
@Fork(value = 1, jvmArgsPrepend = "-Xmx256m")
public class ThresholdCryptoBenchmark {
    @Benchmark
    public Ciphertext cipherEncrypt(Schemes.Cipher dealt) {
        return dealt.cipher.encrypt(LABEL, PLAINTEXT, dealt.random);
    }

    @Benchmark
    public Header cipherVerifyHeader(Schemes.Cipher dealt) {
        return dealt.verifyHeader();
    }

    @Benchmark
    public Share cipherRelease(Schemes.Cipher dealt) {
        return dealt.cipher.release(dealt.key, dealt.header);
    }

    /** What the thesis calls share generation. */
    @Benchmark
    public Share cipherVerifyAndRelease(Schemes.Cipher dealt) {
        return dealt.cipher.release(dealt.key, dealt.verifyHeader());
    }

    @Benchmark
    public Share cipherVerifyShare(Schemes.Cipher dealt) {
        return dealt.cipher
                .verifyShare(0, dealt.header, dealt.encodedShares.get(0))
                .orElseThrow();
    }

    @Benchmark
    public byte[] cipherCombine(Schemes.Cipher dealt) {
        return dealt.cipher
                .combine(dealt.header, dealt.shares)
                .decrypt(dealt.ciphertext.body())
                .orElseThrow();
    }

    /** What the thesis calls decryption. */
    @Benchmark
    public byte[] cipherVerifyAndCombine(Schemes.Cipher dealt) {
        Header header = dealt.verifyHeader();
        List<Share> shares = IntStream.range(0, dealt.cipher.threshold())
                .mapToObj(party -> dealt.cipher
                        .verifyShare(party, header, dealt.encodedShares.get(party))
                        .orElseThrow())
                .toList();
        return dealt.cipher
                .combine(header, shares)
                .decrypt(dealt.ciphertext.body())
                .orElseThrow();
    }

    @Benchmark
    public byte[] coinRelease(Schemes.Coin dealt) {
        return dealt.coin.release(dealt.key, MESSAGE);
    }

    @Benchmark
    public boolean coinVerifyShare(Schemes.Coin dealt) {
        return dealt.coin.verifyShare(0, MESSAGE, dealt.shares.get(0));
    }

    @Benchmark
    public byte[] coinAssemble(Schemes.Coin dealt) {
        return dealt.coin.assembleUnchecked(MESSAGE, dealt.shares, 32);
    }

    @Benchmark
    public byte[] multiSign(Schemes.Multi dealt) {
        return dealt.signer.sign(MESSAGE);
    }

    @Benchmark
    public boolean multiVerifyShare(Schemes.Multi dealt) {
        return dealt.scheme.verifyShare(0, MESSAGE, dealt.shares.get(0));
    }

    /** Assembling only copies, so this is also the cost of verifying a certificate. */
    @Benchmark
    public boolean multiCombine(Schemes.Multi dealt) {
        return dealt.assembleAndVerify();
    }

    @Benchmark
    public byte[] rsaSign(Schemes.Rsa dealt) {
        return dealt.signer.sign(MESSAGE);
    }

    @Benchmark
    public boolean rsaVerifyShare(Schemes.Rsa dealt) {
        return dealt.scheme.verifyShare(0, MESSAGE, dealt.shares.get(0));
    }

    @Benchmark
    public boolean rsaCombine(Schemes.Rsa dealt) {
        return dealt.assembleAndVerify();
    }

    @Benchmark
    public boolean rsaVerify(Schemes.Rsa dealt) {
        return dealt.scheme.verify(MESSAGE, dealt.certificate);
    }
}
