package org.sintra.cosign.internal.tree;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.function.Consumer;
import org.sintra.cosign.internal.roster.Cosigner;
import org.sintra.internal.wire.Bytes;

/** One witness. It may be the root of some rounds, and a subleader or leaf in others. All calls are made from one thread. */
public final class TreeMachine {
    /** The statements of the calls that it has taken. Past this the root that holds the most loses its oldest call, and calls again. */
    public static final long MAX_HELD_BYTES = 4L * Call.MAX_STATEMENT_BYTES;

    final TreeHost host;
    final Cosigner self;
    final Conscience conscience;

    private final Set<Duty> duties = new LinkedHashSet<>();

    public TreeMachine(TreeHost host, Cosigner self) {
        this.host = host;
        this.self = self;
        this.conscience = new Conscience(host, self);
    }

    /** Takes a connection that somebody has made to this witness. */
    public Line.Listener accept(Line line) {
        return new Duty(this, line);
    }

    /** Starts a round. The nonce must be fresh. */
    public Round collect(Bytes statement, int threshold, Bytes nonce, Consumer<Round.Standing> whenOver) {
        Call call = Call.sign(self, statement, nonce);
        Round round = new Round(host, self.roster(), call, statement, threshold, standing -> {
            conscience.withdraw(call);
            whenOver.accept(standing);
        });
        round.start(host);
        conscience.ask(call, call, statement, round::take);
        return round;
    }

    public long heldBytes() {
        return duties.stream().mapToLong(Duty::size).sum();
    }

    void admit(Duty newcomer) {
        duties.add(newcomer);
        while (heldBytes() > MAX_HELD_BYTES) {
            Multiset<Integer> bytesByRoot = HashMultiset.create();
            duties.forEach(duty -> bytesByRoot.add(duty.root(), duty.size()));
            Collections.max(
                            duties.stream()
                                    .filter(older -> older.size() > 0 && !older.equals(newcomer))
                                    .toList(),
                            Comparator.comparingInt(older -> bytesByRoot.count(older.root())))
                    .onGone();
        }
    }

    void release(Duty duty) {
        duties.remove(duty);
        conscience.withdraw(duty);
    }
}
