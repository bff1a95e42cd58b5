package org.sintra.bench;

import static org.assertj.core.api.Assertions.assertThat;
import static org.sintra.bench.Schemes.LABEL;
import static org.sintra.bench.Schemes.MESSAGE;
import static org.sintra.bench.Schemes.PLAINTEXT;

import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.sintra.crypto.Ciphertext;

class ThresholdCryptoBenchmarkTest {
    private final ThresholdCryptoBenchmark benchmark = new ThresholdCryptoBenchmark();
    private final Schemes.Size size = new Schemes.Size();

    @BeforeEach
    void chooseTheSize() {
        size.size = "3/4";
    }

    @Test
    void theCiphersOperationsAreRight() {
        Schemes.Cipher dealt = new Schemes.Cipher();
        dealt.deal(size);
        Ciphertext fresh = benchmark.cipherEncrypt(dealt);

        assertThat(dealt.cipher).hasToString("ThresholdCipher[3 of 4]");
        assertThat(dealt.cipher.verifyCiphertext(LABEL, fresh.header(), fresh.body()))
                .isPresent();
        assertThat(fresh.body()).hasSize(1017);
        assertThat(benchmark.cipherVerifyHeader(dealt).encode()).isEqualTo(dealt.ciphertext.header());
        assertThat(List.of(
                        benchmark.cipherRelease(dealt),
                        benchmark.cipherVerifyAndRelease(dealt),
                        benchmark.cipherVerifyShare(dealt)))
                .allSatisfy(share -> assertThat(dealt.cipher.verifyShare(0, dealt.header, share.encode()))
                        .isPresent());
        assertThat(benchmark.cipherCombine(dealt)).isEqualTo(PLAINTEXT);
        assertThat(benchmark.cipherVerifyAndCombine(dealt)).isEqualTo(PLAINTEXT);
    }

    @Test
    void theCoinsOperationsAreRight() {
        Schemes.Coin dealt = new Schemes.Coin();
        dealt.deal(size);

        assertThat(dealt.coin.verifyShare(0, MESSAGE, benchmark.coinRelease(dealt)))
                .isTrue();
        assertThat(benchmark.coinVerifyShare(dealt)).isTrue();
        assertThat(benchmark.coinAssemble(dealt)).isEqualTo(dealt.coin.assemble(MESSAGE, dealt.shares, 32));
    }

    @Test
    void theMultiSignaturesOperationsAreRight() {
        Schemes.Multi dealt = new Schemes.Multi();
        dealt.deal(size);

        assertThat(dealt.scheme.verifyShare(0, MESSAGE, benchmark.multiSign(dealt)))
                .isTrue();
        assertThat(benchmark.multiVerifyShare(dealt)).isTrue();
        assertThat(benchmark.multiCombine(dealt)).isTrue();
    }

    @Test
    void theRsaSignaturesOperationsAreRight() throws Exception {
        Schemes.Rsa dealt = new Schemes.Rsa();
        dealt.deal(size);

        assertThat(dealt.scheme.verifyShare(0, MESSAGE, benchmark.rsaSign(dealt)))
                .isTrue();
        assertThat(benchmark.rsaVerifyShare(dealt)).isTrue();
        assertThat(benchmark.rsaCombine(dealt)).isTrue();
        assertThat(benchmark.rsaVerify(dealt)).isTrue();
    }
}
