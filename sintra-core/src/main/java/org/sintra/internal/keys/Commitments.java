package org.sintra.internal.keys;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Objects.requireNonNull;

import com.google.common.collect.Comparators;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.ImmutableSortedMap;
import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.sintra.crypto.RSAThresholdSignature;
import org.sintra.crypto.internal.proactive.Commitment;
import org.sintra.crypto.internal.proactive.CurveDomain;
import org.sintra.crypto.internal.proactive.Domain;
import org.sintra.crypto.internal.proactive.Layout;
import org.sintra.crypto.internal.proactive.RsaDomain;
import org.sintra.crypto.internal.rsa.Modulus;
import org.sintra.internal.machine.Quorums;
import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.Decoder;
import org.sintra.internal.wire.Encoder;
import org.sintra.internal.wire.Hash;
import org.sintra.internal.wire.Limits;
import org.sintra.internal.wire.MalformedException;

/** The public side of one sharing of each of a group's threshold keys. Immutable and thread-safe. */
public final class Commitments {
    private final Quorums quorums;
    private final ImmutableSortedMap<Role, Commitment> byRole;
    private final Bytes encoded;

    public Commitments(Quorums quorums, Map<Role, Commitment> byRole) {
        this.quorums = quorums;
        this.byRole = ImmutableSortedMap.copyOf(byRole);
        this.encoded = new Encoder()
                .number(quorums.parties())
                .number(quorums.faults())
                .list(this.byRole.entrySet().asList(), Commitments::write)
                .toBytes();
    }

    public static Commitments read(Decoder in) throws MalformedException {
        try {
            Quorums quorums = new Quorums(in.number(Limits.MAX_PARTIES), in.number(Limits.MAX_PARTIES));
            List<Map.Entry<Role, Commitment>> all = in.list(2, Role.values().length, each -> read(each, quorums));
            checkArgument(
                    Comparators.isInStrictOrder(all, Map.Entry.comparingByKey())
                            && all.get(1).getKey() == Role.CIPHER,
                    "keys are missing or out of order");
            return new Commitments(quorums, ImmutableMap.copyOf(all));
        } catch (IllegalArgumentException e) {
            throw new MalformedException(String.valueOf(e.getMessage()));
        }
    }

    public Bytes encode() {
        return encoded;
    }

    public Hash hash() {
        return encoded.hash();
    }

    public Quorums quorums() {
        return quorums;
    }

    public Set<Role> roles() {
        return byRole.keySet();
    }

    public Commitment of(Role role) {
        return requireNonNull(byRole.get(role));
    }

    public Map<Role, Layout> layouts() {
        return Maps.toMap(roles(), role -> of(role).layout());
    }

    /** The layouts of the sharings that a group of this size gets in a change of membership. */
    public Map<Role, Layout> layoutsHandedTo(Quorums next) {
        return Maps.toMap(roles(), role -> of(role).layout().handedTo(role.threshold(next), next.faults()));
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Commitments that && encoded.equals(that.encoded);
    }

    @Override
    public int hashCode() {
        return encoded.hashCode();
    }

    RsaDomain rsa(Role role) {
        return (RsaDomain) of(role).layout().domain();
    }

    private static void write(Map.Entry<Role, Commitment> key, Encoder out) {
        out.choice(key.getKey());
        Layout layout = key.getValue().layout();
        if (layout.domain() instanceof RsaDomain rsa) {
            List.of(rsa.modulus().value(), rsa.u(), rsa.v(), layout.scale())
                    .forEach(number -> Integers.write(number, out));
            out.number(layout.coefficientBits()).number(layout.weightBits());
        }
        key.getValue().elements().stream()
                .flatMap(List::stream)
                .forEach(element -> out.fixed(Bytes.wrap(element.encode())));
    }

    private static Map.Entry<Role, Commitment> read(Decoder in, Quorums quorums) throws MalformedException {
        Role role = in.choice(Role.class);
        Layout layout = role.isRsa()
                ? new Layout(
                        readRsa(in),
                        role.threshold(quorums),
                        quorums.faults(),
                        Integers.read(in),
                        in.number(Layout.MAX_VALUE_BITS),
                        in.number(Layout.MAX_VALUE_BITS))
                : Layout.first(CurveDomain.INSTANCE, role.threshold(quorums), quorums.faults());
        List<Domain.Element> elements = new ArrayList<>();
        while (elements.size() < layout.rowSize() * layout.columnSize()) {
            elements.add(layout.domain()
                    .decode(in.fixed(layout.domain().elementBytes()).unwrap())
                    .orElseThrow(() -> new MalformedException("a commitment is not in its group")));
        }
        return Map.entry(role, new Commitment(layout, Lists.partition(elements, layout.columnSize())));
    }

    private static RsaDomain readRsa(Decoder in) throws MalformedException {
        BigInteger modulus = Integers.read(in);
        checkArgument(
                modulus.signum() > 0 && modulus.bitLength() <= RSAThresholdSignature.MAX_BITS,
                "the number is no RSA modulus");
        return new RsaDomain(new Modulus(modulus), Integers.read(in), Integers.read(in));
    }
}
