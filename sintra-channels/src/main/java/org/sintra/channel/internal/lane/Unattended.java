package org.sintra.channel.internal.lane;

import java.util.List;
import java.util.Optional;
import org.sintra.internal.machine.Ciphertext;
import org.sintra.internal.wire.Bytes;

/** In place of an application that does not have the channel open. It sends nothing, and has all that is kept stay so. */
public final class Unattended implements Application {
    private long oldest;

    @Override
    public List<Bytes> take(int maxBytes, int maxSingleBytes) {
        return List.of();
    }

    @Override
    public int nextSize() {
        return 0;
    }

    @Override
    public Optional<Ciphertext> takeCiphertext(int maxBytes) {
        return Optional.empty();
    }

    @Override
    public boolean isFinished() {
        return false;
    }

    @Override
    public void resume(long nextSequence, boolean hasVotedToClose) {}

    @Override
    public void deliver(List<OrderedBatch> batches, long end) {}

    @Override
    public void determined(List<OrderedBatch> batches) {}

    @Override
    public void pruned(long position) {
        oldest = position;
    }

    @Override
    public long pinnedPosition() {
        return oldest;
    }

    @Override
    public boolean isClearOf(long from, long to) {
        return true;
    }

    @Override
    public void ordered(long count) {}

    @Override
    public void laneLost() {}

    @Override
    public void muted() {}

    @Override
    public void closed() {}
}
