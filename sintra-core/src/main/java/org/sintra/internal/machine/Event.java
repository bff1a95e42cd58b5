package org.sintra.internal.machine;

/** The paths that machines report having taken, so that the rare ones can be counted. */
public enum Event {
    /** A binary agreement began a round after its first. */
    LATER_ROUND,
    /** A party abstained from a main-vote. */
    ABSTENTION,
    /** A party took its pre-vote from a coin. */
    COIN_VOTE,
    /** A biased agreement was decided by its first pre-votes. */
    SHORTCUT,
    /** A multi-valued agreement turned a candidate down. */
    CANDIDATE_REJECTED,
    /** A party proposed a cut although it did not lead the slot. */
    HEDGE,
    /** A slot was won by its leader. */
    FAST_SLOT,
    /** A slot was won by a candidate that the coin chose. */
    SLOW_SLOT,
    /** A party asked for batches that it lacked. */
    FETCH,
    /** A party dropped batches because another fork of their lane was decided. */
    FORK_DROPPED,
    /** A party asked for decisions that it lacked. */
    PULL,
    /** A party jumped to a checkpoint. */
    JUMP,
    /** A party of a reliable or consistent channel asked for what a peer had delivered. */
    LANE_PULL,
    /** It jumped over a part of one lane. */
    LANE_JUMP,
    /** It read its history in search of what a peer lacked. */
    SEARCH,
    /** A party stopped voting until its reader had caught up. */
    STALL,
    /** A party that had lost its journal was let back into a channel. */
    COMEBACK,
    /** A party left out an outsider's ciphertext that had been ordered before. */
    REPEAT,
    /** A party skipped a sealed batch whose header or body was bad. */
    UNOPENABLE,
    /** A party asked for decryption shares that it lacked. */
    SHARE_FETCH,
    /** A party gave up a decided slot, since its peers no longer kept the shares. */
    SHARES_GONE,
    /** An early message was dropped for lack of room. */
    EARLY_DROPPED,
    /** A party asked a peer to say everything again. */
    RESEND
}
