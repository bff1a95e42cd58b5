package org.sintra.service.internal.site;

import org.sintra.internal.wire.Decoder;
import org.sintra.internal.wire.Encoder;
import org.sintra.internal.wire.MalformedException;

/**
 * Which site leads, and whether this one wants another. It does when it has waited too long for progress, or when another site has complained for as long, since that
 * one may be unable to reach the leader.
 */
final class Views {
    private final Atlas atlas;
    private final Patience forProgress = new Patience(SiteLimits.FIRST_VIEW_TICKS, SiteLimits.MOST_VIEW_TICKS);
    private final Patience withComplaints = new Patience(SiteLimits.FIRST_VIEW_TICKS, SiteLimits.MOST_VIEW_TICKS);
    private long view;
    private boolean leads;

    Views(Atlas atlas) {
        this.atlas = atlas;
        this.leads = atlas.self() == leader();
    }

    long view() {
        return view;
    }

    int leader() {
        return (int) (view % atlas.size());
    }

    /** Whether this site leads, and has the constraints of a majority. */
    boolean leads() {
        return leads;
    }

    boolean isCollecting() {
        return !leads && leader() == atlas.self();
    }

    boolean hasTimedOut() {
        return forProgress.hasRunOut(0) || withComplaints.hasRunOut(0);
    }

    void lead() {
        leads = true;
    }

    void enter(long later) {
        view = later;
        leads = false;
        forProgress.onFailure();
        withComplaints.onFailure();
    }

    void onProgress() {
        forProgress.onSuccess();
    }

    void tick() {
        forProgress.tick();
        withComplaints.tick();
    }

    /** Time counts only while there is something to wait for. */
    void review(boolean expectsProgress, boolean hearsComplaints) {
        if (!expectsProgress) {
            forProgress.restart();
        }
        if (!hearsComplaints) {
            withComplaints.follow(forProgress);
        }
    }

    Encoder write(Encoder out) {
        return withComplaints.write(forProgress.write(out)).number(view).flag(leads);
    }

    void read(Decoder in) throws MalformedException {
        forProgress.read(in);
        withComplaints.read(in);
        view = in.number();
        leads = in.flag();
    }
}
