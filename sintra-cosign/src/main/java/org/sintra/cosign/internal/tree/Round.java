package org.sintra.cosign.internal.tree;

import com.google.common.collect.Lists;
import com.google.common.math.IntMath;
import com.google.common.primitives.Ints;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.sintra.cosign.internal.bls.Bls;
import org.sintra.cosign.internal.roster.Cosignature;
import org.sintra.cosign.internal.roster.Mask;
import org.sintra.cosign.internal.roster.Members;
import org.sintra.cosign.internal.tree.TreeMessage.Report;
import org.sintra.internal.wire.Bytes;

/** The root's side of one call. It ends as soon as enough have signed, or so many have refused that enough cannot. */
public final class Round {
    /** How it stands. The signature is present if the threshold is reached. */
    public record Standing(Mask signers, Mask refusers, Optional<Cosignature> signature) {}

    final Call call;

    private final Members roster;
    private final int threshold;
    private final Brood brood;
    private final Consumer<Standing> whenOver;
    private final List<Bls.G2> pieces = new ArrayList<>();
    private Mask signers = Mask.EMPTY;
    private Mask refusers = Mask.EMPTY;
    private boolean isOver;

    Round(TreeHost host, Members roster, Call call, Bytes statement, int threshold, Consumer<Standing> whenOver) {
        this.call = call;
        this.roster = roster;
        this.threshold = threshold;
        this.brood = new Brood(host, call, statement);
        this.whenOver = whenOver;
    }

    /** The most witnesses in one subtree, and about the number of subtrees. */
    static int breadth(int witnesses) {
        return IntMath.sqrt(witnesses, RoundingMode.CEILING);
    }

    /** The nonce turns the tree, so that the subleaders' work goes round. */
    void start(TreeHost host) {
        List<Integer> others = IntStream.range(0, roster.size())
                .filter(witness -> witness != call.root())
                .boxed()
                .collect(Collectors.toCollection(ArrayList::new));
        Collections.rotate(others, Ints.fromByteArray(call.nonce().unwrap()));
        Lists.partition(others, breadth(roster.size()))
                .forEach(members -> new Branch(host, this, brood, members).recruit());
    }

    /** Gives up, unless it is over. The listener hears how it stood. */
    public void end() {
        if (!isOver) {
            isOver = true;
            brood.dismissAll();
            whenOver.accept(new Standing(
                    signers,
                    refusers,
                    signers.size() < threshold
                            ? Optional.empty()
                            : Optional.of(new Cosignature(
                                    roster.hash(),
                                    call.digest(),
                                    signers.encode(roster.size()),
                                    roster.bls().sumSignatures(pieces).encode()))));
        }
    }

    boolean awaits(int witness) {
        return !isOver && !signers.has(witness) && !refusers.has(witness);
    }

    /** Returns false if the report is forged. One that overlaps the signatures so far cannot be added, and its other voters are asked again. */
    boolean take(Report report) {
        if (isOver || (report.vote() == Vote.SIGN && report.voters().meets(signers))) {
            return true;
        }
        Optional<Bls.G2> aggregate = Ballots.verified(roster, call, report);
        if (aggregate.isPresent() && report.vote() == Vote.SIGN) {
            pieces.add(aggregate.get());
            signers = signers.with(report.voters());
        } else if (aggregate.isPresent()) {
            refusers = refusers.with(report.voters());
        }
        refusers = refusers.without(signers);
        if (signers.size() >= threshold || roster.size() - refusers.size() < threshold) {
            end();
        }
        return aggregate.isPresent();
    }
}
