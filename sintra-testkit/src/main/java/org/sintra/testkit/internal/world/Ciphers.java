package org.sintra.testkit.internal.world;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Suppliers;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.sintra.internal.keys.Membership;
import org.sintra.internal.machine.Ciphertext;
import org.sintra.internal.machine.Decryptor;
import org.sintra.internal.machine.Decryptor.Header;
import org.sintra.internal.machine.Decryptor.Share;
import org.sintra.internal.machine.Encryptor;
import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.Hash;

/**
 * The group's real threshold cipher, with randomness from a fixed seed. It remembers what each share was made for, and
 * does each computation once for all the parties, which changes no answer.
 */
public final class Ciphers {
    /** A share that a party's real key has made, and the ciphertexts that it helps to open. */
    public record Release(int party, List<Header> headers, Share share) {}

    private record Place(Hash label, Ciphertext ciphertext) {}

    private final List<Membership> members;
    private final Supplier<Encryptor> encryptor;
    private final Map<Place, Optional<Header>> checked = new HashMap<>();
    private final Map<Header, Ciphertext> ciphertexts = new HashMap<>();
    private final Map<Bytes, Release> releases = new HashMap<>();
    private final Map<Header, Bytes> keys = new HashMap<>();

    Ciphers(List<Membership> members) {
        this.members = members;
        this.encryptor = Suppliers.memoize(() -> members.get(0).group().encryptor(DealtKeys.seeded(0)));
    }

    public Encryptor encryptor() {
        return encryptor.get();
    }

    /** What these bytes are, if they are a share. */
    public Optional<Release> releaseOf(Bytes share) {
        return Optional.ofNullable(releases.get(share));
    }

    /** The ciphertext that a header was checked with. */
    public Ciphertext ciphertextOf(Header header) {
        return requireNonNull(ciphertexts.get(header));
    }

    /** A party's key, with nothing remembered. */
    public Decryptor keyOf(int party) {
        return members.get(party).keyring().decryptor();
    }

    Decryptor decryptorOf(int party) {
        Decryptor real = keyOf(party);
        return new Decryptor() {
            @Override
            public Optional<Header> check(Hash label, Ciphertext ciphertext) {
                Optional<Header> header =
                        checked.computeIfAbsent(new Place(label, ciphertext), unused -> real.check(label, ciphertext));
                header.ifPresent(sound -> ciphertexts.put(sound, ciphertext));
                return header;
            }

            @Override
            public Share release(List<Header> headers) {
                Share share = real.release(headers);
                releases.put(share.encoded(), new Release(party, headers, share));
                return share;
            }

            @Override
            public Optional<Share> verify(int claimed, List<Header> headers, Bytes share) {
                return releaseOf(share)
                        .filter(release ->
                                release.party() == claimed && release.headers().equals(headers))
                        .map(Release::share)
                        .or(() -> real.verify(claimed, headers, share));
            }

            @Override
            public Bytes combine(Header header, List<Share> shares) {
                return shares.size() > members.get(party).group().spec().faults()
                        ? keys.computeIfAbsent(header, unused -> real.combine(header, shares))
                        : real.combine(header, shares);
            }

            @Override
            public Optional<Bytes> decrypt(Bytes key, Ciphertext ciphertext) {
                return real.decrypt(key, ciphertext);
            }
        };
    }
}
