package org.sintra.cosign.internal.tree;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntConsumer;
import java.util.stream.Collectors;
import org.sintra.cosign.internal.bls.Bls;
import org.sintra.cosign.internal.roster.Mask;
import org.sintra.cosign.internal.roster.Members;
import org.sintra.cosign.internal.tree.TreeMessage.Report;
import org.sintra.internal.wire.MalformedException;

/** The votes that a subleader has yet to report. It checks their sum, and each one only if that is wrong. */
final class Ballots {
    private final Members roster;
    private final Call call;
    private final List<Report> reports = new ArrayList<>();

    Ballots(Members roster, Call call) {
        this.roster = roster;
        this.call = call;
    }

    /** The report's aggregate, if its voters have made it. */
    static Optional<Bls.G2> verified(Members roster, Call call, Report report) {
        return pointOf(roster, report)
                .filter(point -> roster.verify(report.voters(), call.messageOf(report.vote()), point));
    }

    boolean isEmpty() {
        return reports.isEmpty();
    }

    /** The vote of one witness, which has cast no other. */
    void add(Report single) {
        reports.add(single);
    }

    /** Empties itself into reports that verify, as a rule one for each kind of vote. */
    List<Report> drain(IntConsumer culprits) {
        List<Report> sums = new ArrayList<>();
        for (Vote vote : Vote.values()) {
            List<Report> cast =
                    reports.stream().filter(report -> report.vote() == vote).toList();
            sum(vote, cast)
                    .filter(all -> verified(roster, call, all).isPresent())
                    .ifPresentOrElse(sums::add, () -> sums.addAll(sumUnlessVoid(vote, sound(cast, culprits))));
        }
        reports.clear();
        return sums;
    }

    /** Faulty witnesses may have keys that cancel out. The sum of their votes is then no signature, so they go one by one. */
    private List<Report> sumUnlessVoid(Vote vote, List<Report> sound) {
        return sum(vote, sound)
                .filter(all -> pointOf(roster, all).isPresent())
                .map(List::of)
                .orElse(sound);
    }

    private List<Report> sound(List<Report> cast, IntConsumer culprits) {
        Map<Boolean, List<Report>> bySoundness = cast.stream()
                .collect(Collectors.partitioningBy(
                        report -> verified(roster, call, report).isPresent()));
        requireNonNull(bySoundness.get(false))
                .forEach(report -> culprits.accept(report.voters().list().get(0)));
        return requireNonNull(bySoundness.get(true));
    }

    private Optional<Report> sum(Vote vote, List<Report> cast) {
        List<Bls.G2> points = cast.stream()
                .flatMap(report -> pointOf(roster, report).stream())
                .toList();
        return cast.isEmpty() || points.size() < cast.size()
                ? Optional.empty()
                : Optional.of(new Report(
                        vote,
                        cast.stream().map(Report::voters).reduce(Mask.EMPTY, Mask::with),
                        roster.bls().sumSignatures(points).encode()));
    }

    private static Optional<Bls.G2> pointOf(Members roster, Report report) {
        try {
            return Optional.of(roster.bls().readSignature(report.aggregate()));
        } catch (MalformedException e) {
            return Optional.empty();
        }
    }
}
