package org.sintra.internal.machine;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import java.util.stream.Stream;
import org.sintra.internal.wire.Bytes;

/**
 * Turns the shares of a {@link Tally} into a certificate. The first quorum is combined unchecked. Only if the result is
 * wrong are shares checked, so the worst that faulty parties can cause is two combinations and one check for each party.
 */
final class SharePool {
    private enum Phase {
        HOPING,
        COMBINING,
        CHECKING,
        DONE
    }

    private final Context<?> context;
    private final Statement statement;
    private final Consumer<Bytes> withCertificate;
    private final IntConsumer blame;
    private final List<Bytes> sound = new ArrayList<>();
    private final Map<Integer, Bytes> unchecked = new LinkedHashMap<>();
    private Phase phase = Phase.HOPING;

    SharePool(Context<?> context, Statement statement, Consumer<Bytes> withCertificate, IntConsumer blame) {
        this.context = context;
        this.statement = statement;
        this.withCertificate = withCertificate;
        this.blame = blame;
    }

    /** Takes a party's only share. */
    void add(int party, Bytes share, boolean isSound) {
        if (isSound) {
            sound.add(share);
        } else {
            unchecked.put(party, share);
        }
        proceed();
    }

    private void proceed() {
        int needed = statement.kind().threshold(context.quorums());
        if (phase == Phase.COMBINING || phase == Phase.DONE) {
            return;
        }
        if (sound.size() >= needed) {
            assemble(List.copyOf(sound.subList(0, needed)));
        } else if (phase == Phase.CHECKING) {
            unchecked.forEach(this::check);
            unchecked.clear();
        } else if (sound.size() + unchecked.size() == needed) {
            tryToAssemble(
                    Stream.concat(sound.stream(), unchecked.values().stream()).toList());
        }
    }

    private void tryToAssemble(List<Bytes> shares) {
        phase = Phase.COMBINING;
        Verifier verifier = context.verifier();
        context.offload(() -> verifier.tryToAssemble(statement, shares), certificate -> {
            phase = certificate.isPresent() ? Phase.DONE : Phase.CHECKING;
            certificate.ifPresentOrElse(withCertificate, this::proceed);
        });
    }

    private void check(int party, Bytes share) {
        Verifier verifier = context.verifier();
        context.offload(() -> verifier.verifyShare(party, statement, share), isValid -> {
            if (isValid) {
                add(party, share, true);
            } else {
                blame.accept(party);
            }
        });
    }

    private void assemble(List<Bytes> shares) {
        phase = Phase.DONE;
        Verifier verifier = context.verifier();
        if (verifier.hasCostlyShares()) {
            context.offload(() -> verifier.assembleCertificate(statement, shares), withCertificate);
        } else {
            withCertificate.accept(verifier.assembleCertificate(statement, shares));
        }
    }
}
