package org.sintra.examples;

import java.util.ArrayList;
import java.util.List;
import org.sintra.LocalGroup;
import org.sintra.Node;
import org.sintra.agreement.BinaryAgreement;

/** Parties that all want the same get it. Parties that are split get one answer all the same. */
public final class BinaryAgreementExample {
    public static void main(String[] args) throws InterruptedException {
        try (LocalGroup group = LocalGroup.start(4)) {
            vote(group, "unanimous", List.of(true, true, true, true));
            vote(group, "split", List.of(true, false, true, false));
        }
    }

    private static void vote(LocalGroup group, String question, List<Boolean> proposals) throws InterruptedException {
        List<BinaryAgreement> parties = new ArrayList<>();
        for (Node node : group.nodes()) {
            var party = new BinaryAgreement(node, question);
            party.propose(proposals.get(node.index()));
            parties.add(party);
        }
        List<Boolean> decisions = new ArrayList<>();
        for (BinaryAgreement party : parties) {
            decisions.add(party.decide());
        }
        System.out.println(question + ": proposed " + proposals + ", decided " + decisions);
    }
}
