package org.sintra.internal.binary;

import org.sintra.internal.wire.Bytes;

/** What a validated agreement is about: a bit, and the proof that makes it valid. */
public record Negotiable(boolean bit, Bytes proof) {}
