package org.sintra.testkit.internal.schedule;

import org.sintra.internal.machine.PartySet;
import org.sintra.internal.multivalued.MultiValuedMessage.InProposal;
import org.sintra.testkit.internal.world.Contents;
import org.sintra.testkit.internal.world.Transfer;
import org.sintra.testkit.internal.world.World;

/**
 * Holds back all that a slot's leader sends to a party which is in that slot, or to most such parties. Where there are
 * no slots, it holds back the first candidate's proposal.
 */
final class StarveLeader extends RandomDelays {
    private final PartySet spared;

    StarveLeader(World world) {
        super(world);
        int chanceInFour = world.random().nextInt(4);
        spared = PartySet.where(world.parties(), party -> world.random().nextInt(4) < chanceInFour);
    }

    @Override
    public boolean holds(Transfer transfer) {
        return !spared.contains(transfer.to().party())
                && transfer.to()
                        .channel()
                        .map(machine -> machine.state().rota().leader()
                                == transfer.from().party())
                        .orElseGet(() -> isFirstProposal(transfer));
    }

    private static boolean isFirstProposal(Transfer transfer) {
        return transfer.contents()
                .flatMap(Contents::message)
                .filter(message -> message instanceof InProposal part && part.proposer() == 0)
                .isPresent();
    }
}
