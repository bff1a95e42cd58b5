package org.sintra.crypto.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import org.junit.jupiter.api.Test;

class ExchangeKeyTest {
    private static final byte[] CONTEXT = {1};
    private static final byte[] MESSAGE = {2, 3};

    private final ExchangeKey own = new ExchangeKey(Hashes.sha256(new byte[] {1}));
    private final ExchangeKey other = new ExchangeKey(Hashes.sha256(new byte[] {2}));

    @Test
    void onlyItsRecipientOpensAnUnchangedMessageInItsContext() {
        byte[] sealed = ExchangeKey.seal(own.publicKey(), CONTEXT, MESSAGE, new byte[] {9});

        assertThat(own.open(CONTEXT, sealed)).contains(MESSAGE);
        assertThat(other.open(CONTEXT, sealed)).isEmpty();
        assertThat(own.open(MESSAGE, sealed)).isEmpty();
        assertThat(Fixtures.spoiled(sealed))
                .allMatch(bad -> own.open(CONTEXT, bad).isEmpty());
        assertThat(own.open(CONTEXT, new byte[sealed.length])).isEmpty();
    }

    @Test
    void aPairHasOneKeyForEachContext() {
        assertThat(own.pairKey(other.publicKey(), CONTEXT))
                .isEqualTo(other.pairKey(own.publicKey(), CONTEXT))
                .isNotEqualTo(own.pairKey(other.publicKey(), MESSAGE))
                .isNotEqualTo(own.pairKey(own.publicKey(), CONTEXT));
    }

    @Test
    void aPointOfSmallOrderIsNoKey() {
        assertThat(ExchangeKey.isPublicKey(own.publicKey())).isTrue();
        assertThat(ExchangeKey.isPublicKey(new byte[32])).isFalse();
        assertThat(ExchangeKey.isPublicKey(Arrays.copyOf(new byte[] {1}, 32))).isFalse();
    }
}
