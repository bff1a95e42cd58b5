package org.sintra.internal.group;

import static com.google.common.base.Preconditions.checkArgument;
import static com.google.common.collect.ImmutableList.toImmutableList;

import com.google.common.collect.ImmutableList;
import com.google.common.net.HostAndPort;
import java.util.List;
import org.sintra.internal.machine.Quorums;
import org.sintra.internal.wire.Decoder;
import org.sintra.internal.wire.Encoder;
import org.sintra.internal.wire.Limits;
import org.sintra.internal.wire.MalformedException;

/** Who a group's parties are, where they are reached, and how many may be faulty: all that a change of membership sets. */
public record Lineup(int faults, ImmutableList<Seat> seats) {
    private static final int MAX_TEXT_BYTES = 1 << 10;

    public record Seat(String name, HostAndPort address) {}

    public static Lineup of(GroupSpec spec) {
        return new Lineup(
                spec.faults(),
                spec.parties().stream()
                        .map(party -> new Seat(party.name(), party.address()))
                        .collect(toImmutableList()));
    }

    /** Reads one that a group file could have given. */
    public static Lineup read(Decoder in) throws MalformedException {
        try {
            Lineup lineup = new Lineup(
                    in.number(Limits.MAX_PARTIES),
                    in.list(
                            1,
                            Limits.MAX_PARTIES,
                            each -> new Seat(each.text(MAX_TEXT_BYTES), addressOf(each.text(MAX_TEXT_BYTES)))));
            return of(new GroupSpec("any", lineup.faults, true, lineup.parties(List.of())));
        } catch (IllegalArgumentException e) {
            throw new MalformedException("no group file could list these parties");
        }
    }

    public Encoder write(Encoder out) {
        return out.number(faults)
                .list(
                        seats,
                        (seat, each) ->
                                each.text(seat.name()).text(seat.address().toString()));
    }

    public Quorums quorums() {
        return new Quorums(seats.size(), faults);
    }

    public List<String> names() {
        return seats.stream().map(Seat::name).toList();
    }

    /** Each listens where a known party of its name and address does, or else on its address. */
    ImmutableList<PartySpec> parties(List<PartySpec> known) {
        return seats.stream()
                .map(seat -> known.stream()
                        .filter(party -> seat.equals(new Seat(party.name(), party.address())))
                        .findFirst()
                        .orElseGet(() -> new PartySpec(seat.name(), seat.address(), seat.address())))
                .collect(toImmutableList());
    }

    private static HostAndPort addressOf(String text) {
        HostAndPort address = Addresses.reachable(text);
        checkArgument(address.toString().equals(text));
        return address;
    }
}
