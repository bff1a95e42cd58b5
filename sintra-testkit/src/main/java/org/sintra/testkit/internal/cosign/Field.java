package org.sintra.testkit.internal.cosign;

import com.google.common.net.HostAndPort;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Random;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.sintra.cosign.internal.bls.BlsSecret;
import org.sintra.cosign.internal.roster.Cosigner;
import org.sintra.testkit.internal.run.Plan;
import org.sintra.testkit.internal.world.Timeline;

/** What the witnesses of one run share: the clock, the network and the roster. */
final class Field {
    private static final long ONE_WAY_MICROS = 2500;

    final Timeline timeline = new Timeline();
    final Setting setting;
    final Random random;
    final List<SimulatedWitness> witnesses = new ArrayList<>();

    /** Whose processor is charged. */
    Optional<SimulatedWitness> running = Optional.empty();

    private final @Nullable Consumer<String> tracer;

    Field(Setting setting, @Nullable Consumer<String> tracer) {
        this.setting = setting;
        this.random = Plan.randomFor(setting.seed(), "field");
        this.tracer = tracer;
        List<HostAndPort> addresses = IntStream.rangeClosed(1, size())
                .mapToObj(port -> HostAndPort.fromParts("simulated", port))
                .toList();
        Cosigner.draw(
                        new ModelBls(micros -> running.ifPresent(witness -> witness.charge(micros))),
                        addresses,
                        () -> bytes(BlsSecret.BYTES))
                .forEach(self -> witnesses.add(new SimulatedWitness(this, self)));
    }

    int size() {
        return setting.conducts().size();
    }

    long delay() {
        return ONE_WAY_MICROS + random.nextInt(1 + setting.jitterMicros());
    }

    byte[] bytes(int size) {
        byte[] bytes = new byte[size];
        random.nextBytes(bytes);
        return bytes;
    }

    void trace(Supplier<String> line) {
        if (tracer != null) {
            tracer.accept(String.format(Locale.ROOT, "%10.3f  %s", timeline.now() / 1e3, line.get()));
        }
    }
}
