package org.sintra.service.internal.site;

/** The paths that a site reports having taken. */
public enum SiteEvent {
    /** A link timed out, and got another representative and receiver. */
    LINK_REPLACED,
    LINK_REOPENED,
    OUT_OF_TURN,
    VIEW_CHANGED,

    /** A new leading site proposed again what an earlier one had. */
    SLOT_INHERITED,

    /** An update was ordered twice, or before an earlier one of its site. */
    UPDATE_SKIPPED,
    LEADER_TOO_FAR_BEHIND,
    SNAPSHOT_EXPORTED,
    SNAPSHOT_IMPORTED
}
