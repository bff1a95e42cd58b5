package org.sintra.testkit.internal.service;

import java.util.Optional;
import java.util.Random;
import java.util.function.Function;
import java.util.function.Supplier;
import org.sintra.service.StateMachine;

/** The state machine that a simulated service runs, and what its clients send. */
public record Subject(
        Supplier<StateMachine> machines,
        Function<Random, byte[]> commands,
        Optional<Function<Random, byte[]>> queries,
        int chunkBytes) {}
