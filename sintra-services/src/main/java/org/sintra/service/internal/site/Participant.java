package org.sintra.service.internal.site;

import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.sintra.service.internal.site.Body.Forward;
import org.sintra.service.internal.site.Body.Part;
import org.sintra.service.internal.site.Body.Promise;
import org.sintra.service.internal.site.Body.Slot;

/**
 * Paxos, for one site. Sites do not lie, so a majority of them is a quorum.
 *
 * <ol>
 *   <li>The leading site proposes a batch for each slot. The others accept the slots in order, and tell everyone.
 *   <li>A site executes a slot that it has accepted in this view, once a majority has, or once any site has executed it.
 *   <li>When a majority wants another leader, the view changes. Any message from a later view takes a site there, and it then accepts nothing from earlier ones.
 *   <li>The new leader collects what a majority has accepted, and for each slot proposes again the batch from the latest view.
 * </ol>
 */
final class Participant {
    final Atlas atlas;
    final SiteLimits limits;
    final List<Peer> peers;
    final Views views;
    final Slots slots = new Slots();
    final Backlog backlog;
    final Reconciliation reconciliation;

    private final Site.Host host;

    Participant(Atlas atlas, SiteLimits limits, SiteFolder folder, Site.Host host) {
        this.atlas = atlas;
        this.limits = limits;
        this.peers = IntStream.range(0, atlas.size())
                .filter(site -> site != atlas.self())
                .mapToObj(site -> new Peer(site, atlas.self()))
                .toList();
        this.views = new Views(atlas);
        this.backlog = new Backlog(atlas.size(), atlas.self());
        this.reconciliation = new Reconciliation(folder);
        this.host = host;
    }

    Peer peer(int site) {
        return peers.get(site < atlas.self() ? site : site - 1);
    }

    Progress progress() {
        return new Progress(
                views.view(),
                views.leads(),
                slots.executed(),
                slots.accepted(views.view()),
                reconciliation.importSlot(),
                reconciliation.importedBytes());
    }

    boolean isInView(Peer peer) {
        return peer.known.view() == views.view();
    }

    boolean suspects() {
        return views.hasTimedOut() || peers.stream().anyMatch(this::isLeaderTooFarBehind);
    }

    boolean hearsComplaints() {
        return peers.stream().anyMatch(peer -> peer.suspects);
    }

    boolean expectsProgress() {
        return !backlog.own().isEmpty()
                || slots.accepted(views.view()) > slots.executed()
                || peers.stream().anyMatch(peer -> peer.known.executed() > slots.executed())
                || !(views.leads() || peers.stream().anyMatch(peer -> isInView(peer) && peer.known.leads()));
    }

    void onProgress(Peer peer, Progress progress) {
        peer.known = peer.known.later(progress);
        if (progress.view() > views.view()) {
            enter(progress.view());
        }
    }

    /** For a message of this view that is in turn. */
    void onBody(Peer peer, Body body) throws IOException {
        if (body instanceof Forward forward) {
            forward.batch().updates.forEach(backlog::add);
        } else if (body instanceof Slot slot && !views.leads()) {
            slots.accept(slot);
        } else if (body instanceof Promise) {
            peer.hasPromised = true;
        } else if (body instanceof Part part && part.slot() > slots.executed()) {
            views.onProgress();
            Optional<InputStream> whole = reconciliation.take(part);
            if (whole.isPresent()) {
                install(part.slot(), whole.get());
            }
        }
    }

    /** Takes every step that is due. */
    void advance() throws IOException {
        execute();
        views.review(expectsProgress(), hearsComplaints());
        if (isMajority(suspects(), peer -> peer.suspects)) {
            enter(views.view() + 1);
        }
        if (views.isCollecting() && isMajority(true, peer -> peer.hasPromised)) {
            lead();
        }
        propose();
        tidy();
    }

    /** The state that every site has at this slot. */
    void export() throws IOException {
        host.note(SiteEvent.SNAPSHOT_EXPORTED);
        peers.forEach(peer -> peer.nextByte = 0);
        reconciliation.export(slots.executed(), out -> {
            backlog.writeShared(out);
            host.writeShared(out);
        });
    }

    private void enter(long view) {
        if (peers.stream().anyMatch(this::isLeaderTooFarBehind)) {
            host.note(SiteEvent.LEADER_TOO_FAR_BEHIND);
        }
        views.enter(view);
        peers.forEach(Peer::onNewView);
        backlog.dropOthers();
        host.note(SiteEvent.VIEW_CHANGED);
    }

    private void lead() {
        views.lead();
        for (Slot constraint : slots.open()) {
            host.note(SiteEvent.SLOT_INHERITED);
            slots.accept(new Slot(constraint.number(), views.view(), constraint.batch()));
        }
        backlog.lead(slots.open());
    }

    private void propose() {
        while (views.leads() && slots.end() - slots.executed() < SiteLimits.PIPELINE) {
            Optional<Batch> batch = backlog.nextProposal(slots.end(), limits.batchBytes());
            if (batch.isEmpty()) {
                return;
            }
            slots.accept(new Slot(slots.end(), views.view(), batch.get()));
        }
    }

    private void execute() {
        while (slots.executed() < slots.accepted(views.view()) && isChosen(slots.executed())) {
            views.onProgress();
            for (Update update : slots.executeNext().updates) {
                if (backlog.execute(update)) {
                    host.execute(update.site(), update.payload());
                } else {
                    host.note(SiteEvent.UPDATE_SKIPPED);
                }
            }
        }
    }

    /** No site is in a later view, so what any has executed is what this view's leader proposes. */
    private boolean isChosen(long slot) {
        return peers.stream().anyMatch(peer -> peer.known.executed() > slot)
                || isMajority(true, peer -> isInView(peer) && peer.known.accepted() > slot);
    }

    private void install(long slot, InputStream snapshot) throws IOException {
        slots.jumpTo(slot);
        backlog.readShared(snapshot);
        host.readShared(snapshot);
        host.note(SiteEvent.SNAPSHOT_IMPORTED);
    }

    private void tidy() throws IOException {
        slots.trim(peers.stream().mapToLong(peer -> peer.known.executed()).min().orElseThrow(), limits.logBytes());
        long exported = reconciliation.exportSlot();
        boolean isWanted = views.leads()
                && peers.stream()
                        .anyMatch(peer ->
                                peer.known.executed() < exported && (peer.link.isOpen() || exported >= slots.first()));
        if (exported > 0 && !isWanted) {
            reconciliation.dropExport();
        }
        if (reconciliation.importSlot() > 0 && reconciliation.importSlot() <= slots.executed()) {
            reconciliation.dropImport();
        }
    }

    /** Such a site is passed over, and gets a snapshot from the next leader. */
    private boolean isLeaderTooFarBehind(Peer peer) {
        return peer.site == views.leader()
                && isInView(peer)
                && !peer.known.leads()
                && Math.max(peer.nextSlot, peer.known.executed()) < slots.first();
    }

    private boolean isMajority(boolean self, Predicate<Peer> others) {
        return (self ? 1 : 0) + peers.stream().filter(others).count() >= atlas.majority();
    }
}
