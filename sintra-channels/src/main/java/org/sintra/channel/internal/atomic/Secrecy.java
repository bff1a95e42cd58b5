package org.sintra.channel.internal.atomic;

import static com.google.common.base.Preconditions.checkArgument;

import org.sintra.channel.internal.lane.ChannelLimits;
import org.sintra.internal.machine.Encryptor;

/**
 * What makes a channel secure.
 *
 * @param rememberedCiphertexts how far back a repeat of an outsider's ciphertext is noticed; the same at every party
 */
public record Secrecy(Encryptor encryptor, int rememberedCiphertexts) {
    public Secrecy {
        checkArgument(rememberedCiphertexts >= 1 && rememberedCiphertexts <= ChannelLimits.REMEMBERED_CIPHERTEXTS);
    }
}
