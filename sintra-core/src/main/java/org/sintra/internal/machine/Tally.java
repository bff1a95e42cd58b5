package org.sintra.internal.machine;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.sintra.internal.wire.Bytes;

/** What a party knows of the support for one statement: shares so far, and in the end a certificate. */
public final class Tally {
    private final Context<?> context;
    private final Statement statement;
    private final List<Bytes> shares = new ArrayList<>();
    private PartySet signers = PartySet.EMPTY;
    private Optional<Certificate> certificate = Optional.empty();

    public Tally(Context<?> context, Statement statement) {
        this.context = context;
        this.statement = statement;
    }

    /** This party's own share. */
    public Bytes sign() {
        return context.keyring().signShare(statement);
    }

    /** Counts a party's share, or returns false for a bad one. Once there is a certificate, shares go unchecked. */
    public boolean addShare(int party, Bytes share) {
        if (certificate.isPresent() || signers.contains(party)) {
            return true;
        }
        if (party != context.self() && !context.verifier().verifyShare(party, statement, share)) {
            return false;
        }
        signers = signers.with(party);
        shares.add(share);
        if (shares.size() == statement.kind().threshold(context.quorums())) {
            certificate = Optional.of(new Certificate(context.verifier().assembleCertificate(statement, shares)));
        }
        return true;
    }

    /** Takes a peer's certificate, unless it has one already, and returns whether it has one now. */
    public boolean addCertificate(Bytes unchecked) {
        certificate = certificate.or(() -> Certificate.check(context.verifier(), statement, unchecked));
        return certificate.isPresent();
    }

    public Optional<Certificate> certificate() {
        return certificate;
    }
}
