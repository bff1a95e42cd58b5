package org.sintra.examples;

import java.util.ArrayList;
import java.util.List;
import org.sintra.LocalGroup;
import org.sintra.Node;
import org.sintra.agreement.ValidatedAgreement;

/**
 * Has anyone found a factor of 91? A yes needs the factor as its proof, and a no needs nothing. With a bias to yes, two
 * parties of four that know a factor are sure to win, and the others learn one.
 */
public final class BiasedAgreementExample {
    private static final int NUMBER = 91;

    public static void main(String[] args) throws InterruptedException {
        try (LocalGroup group = LocalGroup.start(4)) {
            List<ValidatedAgreement> parties = new ArrayList<>();
            for (Node node : group.nodes()) {
                boolean knowsFactor = node.index() < 2;
                byte[] proof = knowsFactor ? new byte[] {7} : new byte[0];
                var party = new ValidatedAgreement(node, "factor-found", /* bias= */ true);
                party.propose(knowsFactor, proof, BiasedAgreementExample::isValid);
                parties.add(party);
            }
            for (ValidatedAgreement party : parties) {
                System.out.println("factor found: " + party.decide() + ", namely " + party.getProof()[0]);
            }
        }
    }

    private static boolean isValid(boolean isFound, byte[] proof) {
        return !isFound || (proof.length == 1 && proof[0] > 1 && proof[0] < NUMBER && NUMBER % proof[0] == 0);
    }
}
