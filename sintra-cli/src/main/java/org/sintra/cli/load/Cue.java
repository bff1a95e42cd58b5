package org.sintra.cli.load;

/** The line that starts a trial, at a time by the system's clock. */
public record Cue(Load load, long startMillis) {}
