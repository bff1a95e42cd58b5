package org.sintra.internal.epoch;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Maps;
import com.google.common.collect.Streams;
import java.math.BigInteger;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.sintra.crypto.internal.ExchangeKey;
import org.sintra.crypto.internal.proactive.Holding;
import org.sintra.crypto.internal.proactive.Layout;
import org.sintra.internal.keys.Commitments;
import org.sintra.internal.keys.Integers;
import org.sintra.internal.keys.Role;
import org.sintra.internal.keys.Seed;
import org.sintra.internal.keys.Stake;
import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.Encoder;
import org.sintra.internal.wire.Hash;

/** Recovers one party's stake in a sharing, from the values where its peers' rows and columns cross its own. */
final class Salvage {
    /** For each key in order: a value of the recipient's row, and one of its column unless the helper lacks its rows. */
    private record Crossings(List<BigInteger> ofRow, List<BigInteger> ofColumn) {}

    final Hash sharing;
    private final int self;
    private final ExchangeKey key;
    private final Map<Integer, List<BigInteger>> ofRow = new TreeMap<>();
    private final Map<Integer, List<BigInteger>> ofColumn = new TreeMap<>();
    private Optional<Commitments> commitments;
    private Optional<Stake> stake = Optional.empty();

    Salvage(Hash sharing, Optional<Commitments> commitments, int self, ExchangeKey key) {
        this.sharing = sharing;
        this.commitments = commitments;
        this.self = self;
        this.key = key;
    }

    /** What a party with this stake gives to one that lacks its own. */
    static Parcel help(Stake own, boolean includesCommitments, int recipient, byte[] key, Seed seed) {
        List<Map.Entry<Role, Layout>> layouts =
                List.copyOf(own.commitments().layouts().entrySet());
        Encoder values = new Encoder()
                .list(
                        layouts,
                        (each, out) -> Integers.write(own.of(each.getKey()).forRowOf(each.getValue(), recipient), out))
                .list(
                        own.hasRows() ? layouts : List.of(),
                        (each, out) ->
                                Integers.write(own.of(each.getKey()).forColumnOf(each.getValue(), recipient), out));
        return Parcel.seal(own.commitments(), includesCommitments, recipient, key, values, seed);
    }

    /** What help must be sealed to. */
    Bytes publicKey() {
        return Bytes.wrap(key.publicKey());
    }

    /** With the shares alone at first, and then with the rows too. */
    Optional<Stake> stake() {
        return stake;
    }

    boolean needs(int peer) {
        return stake.isEmpty() ? !ofColumn.containsKey(peer) : !stake.get().hasRows() && !ofRow.containsKey(peer);
    }

    /** Returns whether the help was sound and of use. Anyone on the way may have sent it. */
    boolean take(int peer, Parcel parcel) {
        if (!parcel.sharing().equals(sharing) || !needs(peer)) {
            return false;
        }
        commitments = commitments.or(parcel::checkedCommitments);
        Optional<Crossings> crossings = commitments.flatMap(known -> {
            int keys = known.roles().size();
            return parcel.open(
                    self,
                    key,
                    in -> new Crossings(in.list(keys, keys, Integers::read), in.list(0, keys, Integers::read)));
        });
        boolean addsToRow =
                crossings.isPresent() && add(ofRow, peer, crossings.get().ofRow(), peer, self);
        boolean isOfUse =
                (crossings.isPresent() && add(ofColumn, peer, crossings.get().ofColumn(), self, peer)) || addsToRow;
        if (isOfUse && ofColumn.size() >= commitments.orElseThrow().quorums().oneHonest()) {
            Stake shares = recover();
            ofRow.put(
                    self,
                    shares.commitments().layouts().entrySet().stream()
                            .map(each -> shares.of(each.getKey()).forRowOf(each.getValue(), self))
                            .toList());
            stake = Optional.of(recover());
        }
        return isOfUse;
    }

    private boolean add(
            Map<Integer, List<BigInteger>> line, int peer, List<BigInteger> values, int columnOf, int rowOf) {
        Commitments known = commitments.orElseThrow();
        boolean isOfUse = !line.containsKey(peer)
                && values.size() == known.roles().size()
                && Streams.zip(
                                known.roles().stream(),
                                values.stream(),
                                (role, value) -> known.of(role).isCrossing(columnOf, rowOf, value))
                        .allMatch(isSound -> isSound);
        if (isOfUse) {
            line.put(peer, values);
        }
        return isOfUse;
    }

    private Stake recover() {
        Commitments known = commitments.orElseThrow();
        List<Role> roles = List.copyOf(known.roles());
        return new Stake(
                known,
                Maps.toMap(
                        roles,
                        role -> Holding.recover(
                                known.of(role).layout(),
                                valuesOf(ofRow, roles.indexOf(role)),
                                valuesOf(ofColumn, roles.indexOf(role)))));
    }

    private static Map<Integer, BigInteger> valuesOf(Map<Integer, List<BigInteger>> line, int key) {
        return Maps.toMap(line.keySet(), peer -> requireNonNull(line.get(peer)).get(key));
    }
}
