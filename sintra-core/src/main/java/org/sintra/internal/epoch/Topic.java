package org.sintra.internal.epoch;

import org.sintra.crypto.internal.ExchangeKey;
import org.sintra.internal.keys.Epoch;
import org.sintra.internal.keys.PartyKey;
import org.sintra.internal.wire.Limits;

/** What a {@link Notice} says. The order of the constants is part of the format. */
public enum Topic {
    /** I want a refresh. */
    ASK(Stage.OPEN, 1, 1),
    /** My operator has approved this change. */
    APPROVAL(Stage.OPEN, Agenda.MAX_APPROVALS, 64 << 10),
    /** Enough parties have asked for, or approved, this motion. Each takes more than half of the honest parties' approvals. */
    PETITION(Stage.OPEN, 2 * Agenda.MAX_APPROVALS + 1, 72 << 10),
    /** These are my keys if this motion is carried out. */
    CARD(Stage.OPEN, 2 * Agenda.MAX_APPROVALS + 1, 256),
    /** This is the outcome of one of the three agreements. */
    DECISION(Stage.OPEN, Stage.values().length - 1, Limits.MAX_PAYLOAD_BYTES),
    /** Seal my parts to this key. */
    MAILBOX(Stage.PLANNED, 1, ExchangeKey.BYTES),
    /** This is your part of my dealing. */
    PART(Stage.PLANNED, 1, Notice.MAX_BODY_BYTES),
    /** I have stored a sound part of this dealing. */
    RECEIPT(Stage.PLANNED, Limits.MAX_PARTIES, 64),
    /** I have stored my whole stake in this sharing. */
    READY(Stage.DEALT, 1, 2 << 10),
    /** I am leaving, and all that I have sent is ordered. */
    DRAINED(Stage.DEALT, 1, 0),
    /** I have stopped my channels, and these are my claims. */
    INVENTORY(Stage.DEALT, 1, Limits.MAX_PAYLOAD_BYTES / 2),
    /** My journal has this channel. */
    VOUCH(Stage.DEALT, 4 * Epoch.MAX_ENDINGS, Limits.MAX_ID_BYTES + 8),
    /** This channel has come to this end here. */
    ENDED(Stage.SURVEYED, Epoch.MAX_ENDINGS, 64 << 10),
    /** I have aborted this channel, or it was closed when the term began. */
    GONE(Stage.SURVEYED, Epoch.MAX_ENDINGS, Limits.MAX_ID_BYTES + 8),
    /** This is my signature on the next epoch. */
    SEAL(Stage.DEALT, 1, PartyKey.SIGNATURE_BYTES);

    /** A reader is not offered the notice, and does not take it, before it has come this far. */
    final Stage stage;

    /** How many of them are taken from one author. */
    final int limit;

    final int maxBytes;

    Topic(Stage stage, int limit, int maxBytes) {
        this.stage = stage;
        this.limit = limit;
        this.maxBytes = maxBytes;
    }

    /** Whether its authors are new parties, who sign with their keys in the plan. */
    boolean isByNewParty() {
        return this == MAILBOX || this == RECEIPT || this == READY;
    }

    /** Whether a party that is not yet a member has a use for it. */
    boolean isForNewcomers() {
        return this == PETITION || this == DECISION || this == MAILBOX || this == PART;
    }
}
