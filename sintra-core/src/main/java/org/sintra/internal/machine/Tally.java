package org.sintra.internal.machine;

import java.util.Optional;
import java.util.function.Consumer;
import org.sintra.internal.wire.Bytes;

/**
 * What a party knows of the support for one statement: shares so far, and in the end a certificate.
 *
 * <p>Cheap shares are made and checked on the spot, and the callbacks run before the call returns. {@link
 * Verifier#hasCostlyShares Costly} ones are handled beside the protocol thread, and the callbacks run later, or never if
 * the context stops. A machine must be right either way: a quorum of {@link #supporters} is not yet a certificate, and
 * may never become one.
 */
public final class Tally {
    private final Context<?> context;
    private final Statement statement;
    private final Consumer<Certificate> whenAssembled;
    private final SharePool pool;
    private PartySet supporters = PartySet.EMPTY;
    private Optional<Certificate> certificate = Optional.empty();

    /** @param whenAssembled takes the certificate that the shares make, unless {@link #addCertificate} came first */
    public Tally(Context<?> context, Statement statement, Consumer<Certificate> whenAssembled) {
        this.context = context;
        this.statement = statement;
        this.whenAssembled = whenAssembled;
        this.pool = new SharePool(context, statement, this::onAssembled, this::blame);
    }

    /**
     * Makes this party's own share, which the caller says. The party has chosen from this call on, and the caller must
     * note that at once. Shares that are asked for together may come in any order.
     */
    public void sign(Consumer<Bytes> withShare) {
        Keyring keyring = context.keyring();
        if (keyring.signsAtOnce()) {
            withShare.accept(keyring.signShare(statement));
        } else {
            context.offload(() -> keyring.signShare(statement), withShare);
        }
    }

    /** Takes a party's first share. A bad one is reported as a fault, if it is ever checked: none is that is not needed. */
    public void addShare(int party, Bytes share) {
        if (supporters.contains(party)) {
            return;
        }
        boolean isNeeded = certificate.isEmpty();
        boolean isCheckedNow =
                isNeeded && party != context.self() && !context.verifier().hasCostlyShares();
        if (isCheckedNow && !context.verifier().verifyShare(party, statement, share)) {
            blame(party);
            return;
        }
        supporters = supporters.with(party);
        if (isNeeded) {
            pool.add(party, share, isCheckedNow || party == context.self());
        }
    }

    /** Takes a peer's certificate, unless it has one already, and returns whether it has one now. */
    public boolean addCertificate(Bytes unchecked) {
        certificate = certificate.or(() -> Certificate.check(context.verifier(), statement, unchecked));
        return certificate.isPresent();
    }

    /** The parties that have said that they support the statement. The shares of faulty ones may be bad. */
    public PartySet supporters() {
        return supporters;
    }

    public Optional<Certificate> certificate() {
        return certificate;
    }

    private void onAssembled(Bytes valid) {
        if (certificate.isEmpty()) {
            certificate = Optional.of(new Certificate(valid));
            whenAssembled.accept(certificate.get());
        }
    }

    private void blame(int party) {
        String deed = switch (statement.kind()) {
            case ECHO -> "echoed";
            case PROPOSAL -> "proposed";
            default -> "voted";
        };
        context.fault(party, deed + " with a bad signature share");
    }
}
