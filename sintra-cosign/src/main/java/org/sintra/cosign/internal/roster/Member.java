package org.sintra.cosign.internal.roster;

import com.google.common.net.HostAndPort;
import org.sintra.cosign.internal.bls.Bls;
import org.sintra.cosign.internal.bls.BlsSecret;
import org.sintra.internal.wire.Bytes;

/** A witness as a roster lists it. Its key and proof are not checked yet. */
public record Member(String name, HostAndPort address, Bytes key, Bytes proof) {
    public static Member of(Bls bls, String name, HostAndPort address, BlsSecret secret) {
        return new Member(
                name,
                address,
                bls.publicKey(secret).encode(),
                bls.provePossession(secret).encode());
    }
}
