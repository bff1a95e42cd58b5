package org.sintra.examples;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.List;
import org.sintra.LocalGroup;
import org.sintra.Node;
import org.sintra.agreement.ArrayAgreement;
import org.sintra.agreement.ArrayValidator;

/** Three parties settle on a day while the fourth is down. Whoever wins, and honest or not, it is a working day. */
public final class ArrayAgreementExample {
    private static final List<String> WORKING_DAYS = List.of("Monday", "Tuesday", "Wednesday", "Thursday", "Friday");

    public static void main(String[] args) throws InterruptedException {
        ArrayValidator isWorkingDay = value -> WORKING_DAYS.contains(new String(value, UTF_8));
        try (LocalGroup group = LocalGroup.start(4)) {
            group.node(3).close();

            List<ArrayAgreement> parties = new ArrayList<>();
            for (Node node : group.nodes().subList(0, 3)) {
                var party = new ArrayAgreement(node, "release-day");
                party.propose(WORKING_DAYS.get(node.index()).getBytes(UTF_8), isWorkingDay);
                parties.add(party);
            }
            for (ArrayAgreement party : parties) {
                System.out.println("release on " + new String(party.decide(), UTF_8));
            }
        }
    }
}
