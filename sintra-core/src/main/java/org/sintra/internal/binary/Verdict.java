package org.sintra.internal.binary;

import org.sintra.internal.machine.Scope;
import org.sintra.internal.machine.Verifier;
import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.Decoder;
import org.sintra.internal.wire.Encoder;
import org.sintra.internal.wire.Limits;
import org.sintra.internal.wire.MalformedException;

/**
 * What claims to be the decision of a binary agreement.
 *
 * @param certificate on the first round's pre-votes if {@code isShortcut}, else on this round's main-votes
 */
public record Verdict(boolean bit, int round, boolean isShortcut, Bytes certificate) {
    public static Verdict read(Decoder in) throws MalformedException {
        return new Verdict(in.flag(), BinaryMessage.readRound(in), in.flag(), in.bytes(Limits.MAX_CERTIFICATE_BYTES));
    }

    public Encoder write(Encoder out) {
        return out.flag(bit).number(round).flag(isShortcut).bytes(certificate);
    }

    public boolean isValid(Verifier verifier, Scope agreement, Bias bias) {
        if (isShortcut) {
            return round == 1
                    && bias == Bias.to(bit)
                    && verifier.verifyCertificate(Votes.preVote(agreement, round, bit), certificate);
        }
        return verifier.verifyCertificate(Votes.mainVote(agreement, round, bit), certificate);
    }
}
