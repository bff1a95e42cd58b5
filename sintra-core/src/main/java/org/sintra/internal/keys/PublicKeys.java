package org.sintra.internal.keys;

import static com.google.common.base.Preconditions.checkArgument;
import static com.google.common.collect.ImmutableList.toImmutableList;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.sintra.crypto.ThresholdCipher;
import org.sintra.crypto.ThresholdCoin;
import org.sintra.crypto.VerifyingKey;
import org.sintra.internal.group.GroupSpec;
import org.sintra.internal.group.PartySpec;
import org.sintra.internal.machine.Quorums;
import org.sintra.internal.machine.Statement;
import org.sintra.internal.text.Printable;
import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.Decoder;
import org.sintra.internal.wire.Encoder;
import org.sintra.internal.wire.Hash;
import org.sintra.internal.wire.Limits;
import org.sintra.internal.wire.MalformedException;

/**
 * All that the dealer fixed for good and everyone may know.
 *
 * @param parties their names
 * @param clients those that the dealer knew, by name
 */
record PublicKeys(
        String name,
        int faults,
        ImmutableList<String> parties,
        ImmutableList<VerifyingKey> verifyingKeys,
        ThresholdCoin coin,
        ThresholdCipher cipher,
        RsaKeys rsa,
        ImmutableMap<String, VerifyingKey> clients) {
    private static final String ID_DOMAIN = "SINTRA-V01-GroupId";

    PublicKeys {
        Quorums quorums = new Quorums(parties.size(), faults);
        checkArgument(
                verifyingKeys.size() == parties.size()
                        && Set.copyOf(verifyingKeys).size() == parties.size(),
                "each party needs a verifying key of its own");
        checkArgument(
                coin.parties() == parties.size() && coin.threshold() == Statement.Kind.COIN.threshold(quorums),
                "the coin was dealt for a group of another size");
        checkArgument(
                cipher.parties() == parties.size() && cipher.threshold() == quorums.oneHonest(),
                "the cipher was dealt for a group of another size");
        checkArgument(rsa.fit(quorums), "the RSA keys were dealt for a group of another size, or differ in their bits");
    }

    static ImmutableList<String> partyNames(GroupSpec spec) {
        return spec.parties().stream().map(PartySpec::name).collect(toImmutableList());
    }

    static PublicKeys decode(Decoder in) throws MalformedException {
        try {
            return new PublicKeys(
                    in.text(KeyFile.MAX_BYTES),
                    in.number(Limits.MAX_PARTIES),
                    in.list(1, Limits.MAX_PARTIES, party -> party.text(KeyFile.MAX_BYTES)),
                    in.list(1, Limits.MAX_PARTIES, key -> KeyParser.read(key, VerifyingKey::decode)),
                    KeyParser.read(in, ThresholdCoin::decode),
                    KeyParser.read(in, ThresholdCipher::decode),
                    RsaKeys.read(in),
                    ImmutableMap.copyOf(in.list(
                            0,
                            Limits.MAX_CLIENTS,
                            client -> Map.entry(
                                    client.text(KeyFile.MAX_BYTES), KeyParser.read(client, VerifyingKey::decode)))));
        } catch (IllegalArgumentException inconsistent) {
            throw new MalformedException(String.valueOf(inconsistent.getMessage()));
        }
    }

    Bytes encode() {
        return new Encoder()
                .text(name)
                .number(faults)
                .list(parties, (party, out) -> out.text(party))
                .list(verifyingKeys, (key, out) -> out.bytes(Bytes.wrap(key.encode())))
                .bytes(Bytes.wrap(coin.encode()))
                .bytes(Bytes.wrap(cipher.encode()))
                .fixed(rsa.encode())
                .list(
                        clients.entrySet().asList(),
                        (client, out) -> out.text(client.getKey())
                                .bytes(Bytes.wrap(client.getValue().encode())))
                .toBytes();
    }

    Hash id() {
        return Hash.of(new Encoder().text(ID_DOMAIN).toBytes(), encode());
    }

    /** The first thing that the spec says and the keys were not dealt for, in words. */
    Optional<String> conflictWith(GroupSpec spec) {
        List<String> listed = partyNames(spec);
        if (!spec.name().equals(name)) {
            return conflict("the name is " + Printable.quoted(spec.name()), Printable.quoted(name));
        }
        if (listed.size() != parties.size()) {
            return conflict("the number of parties is " + listed.size(), parties.size());
        }
        for (int i = 0; i < listed.size(); i++) {
            if (!listed.get(i).equals(parties.get(i))) {
                return conflict(
                        "[[party]] number " + (i + 1) + " is " + Printable.quoted(listed.get(i)),
                        Printable.quoted(parties.get(i)));
            }
        }
        if (!Set.copyOf(spec.clients()).equals(clients.keySet())) {
            return Optional.of(
                    "the [[client]] entries are not those that the keys were dealt for ('sintra client' admits and revokes later ones)");
        }
        if (!spec.certificates().equals(rsa.certificates())) {
            return conflict(spec.certificates().toString(), rsa.certificates());
        }
        return spec.faults() == faults ? Optional.empty() : conflict("faults = " + spec.faults(), "faults = " + faults);
    }

    private static Optional<String> conflict(String found, Object dealt) {
        return Optional.of(found + ", but the keys were dealt for " + dealt);
    }
}
