package org.sintra.service.internal.replica;

/** What became of a bundle, as far as its client should hear. */
enum Effect {
    NONE,
    APPLIED,
    EXPIRED
}
