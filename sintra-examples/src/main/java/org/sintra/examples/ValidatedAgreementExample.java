package org.sintra.examples;

import java.util.ArrayList;
import java.util.List;
import org.sintra.LocalGroup;
import org.sintra.Node;
import org.sintra.agreement.ValidatedAgreement;

/**
 * Each party tries one divisor of 91 and proposes whether it is a factor, with the divisor as its proof. Either answer
 * may win, but never without a proof, and every party gets one.
 */
public final class ValidatedAgreementExample {
    private static final int NUMBER = 91;
    private static final List<Byte> TRIED = List.of((byte) 7, (byte) 2, (byte) 13, (byte) 5);

    public static void main(String[] args) throws InterruptedException {
        try (LocalGroup group = LocalGroup.start(TRIED.size())) {
            List<ValidatedAgreement> parties = new ArrayList<>();
            for (Node node : group.nodes()) {
                byte tried = TRIED.get(node.index());
                var party = new ValidatedAgreement(node, "factor-found");
                party.propose(NUMBER % tried == 0, new byte[] {tried}, ValidatedAgreementExample::isValid);
                parties.add(party);
            }
            for (ValidatedAgreement party : parties) {
                System.out.println("factor found: " + party.decide() + ", by trying " + party.getProof()[0]);
            }
        }
    }

    /** It sees whatever a faulty party sends, so it checks the form too. */
    private static boolean isValid(boolean isFactor, byte[] proof) {
        return proof.length == 1 && proof[0] > 1 && proof[0] < NUMBER && isFactor == (NUMBER % proof[0] == 0);
    }
}
