package org.sintra.examples;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.List;
import org.sintra.LocalGroup;
import org.sintra.Node;
import org.sintra.broadcast.ConsistentBroadcast;

/** Every party announces a bid. None can tell one party one amount and another party another. */
public final class ConsistentBroadcastExample {
    private static final List<String> BIDS = List.of("120", "95", "140", "110");

    public static void main(String[] args) throws InterruptedException {
        try (LocalGroup group = LocalGroup.start(BIDS.size())) {
            for (int bidder = 0; bidder < group.size(); bidder++) {
                // One base id serves for all bidders, since the sender is part of a broadcast's id.
                List<ConsistentBroadcast> parties = new ArrayList<>();
                for (Node node : group.nodes()) {
                    parties.add(new ConsistentBroadcast(node, "bid", bidder));
                }
                parties.get(bidder).send(BIDS.get(bidder).getBytes(UTF_8));

                List<String> heard = new ArrayList<>();
                for (ConsistentBroadcast party : parties) {
                    heard.add(new String(party.receive(), UTF_8));
                }
                System.out.println(parties.get(bidder).getPid() + " was heard as " + heard);
            }
        }
    }
}
