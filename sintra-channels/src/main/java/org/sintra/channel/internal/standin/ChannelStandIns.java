package org.sintra.channel.internal.standin;

import java.util.Optional;
import org.sintra.channel.internal.atomic.AtomicMachine;
import org.sintra.channel.internal.atomic.Secrecy;
import org.sintra.channel.internal.fifo.FifoMachine;
import org.sintra.channel.internal.lane.ChannelLimits;
import org.sintra.channel.internal.lane.ChannelSettings;
import org.sintra.channel.internal.lane.Unattended;
import org.sintra.internal.machine.Blueprint;
import org.sintra.internal.machine.ChannelId;
import org.sintra.internal.machine.Encryptor;
import org.sintra.internal.machine.StandIns;

/** Makes a machine of any kind of channel, with nobody attending. */
public final class ChannelStandIns implements StandIns {
    public ChannelStandIns() {}

    @Override
    public Blueprint<?, ?> blueprint(ChannelId channel, boolean fastPath, long retentionBytes) {
        ChannelSettings settings = new ChannelSettings(fastPath, retentionBytes);
        Encryptor unused = (label, plaintext) -> {
            throw new IllegalStateException("a stand-in has nothing to encrypt");
        };
        return switch (channel.kind()) {
            case ATOMIC_CHANNEL -> AtomicMachine.blueprint(channel.id(), settings, new Unattended());
            case SECURE_CHANNEL ->
                AtomicMachine.blueprint(
                        channel.id(),
                        settings,
                        Optional.of(new Secrecy(unused, ChannelLimits.REMEMBERED_CIPHERTEXTS)),
                        new Unattended());
            default -> FifoMachine.blueprint(channel.id(), channel.kind(), settings, new Unattended());
        };
    }
}
