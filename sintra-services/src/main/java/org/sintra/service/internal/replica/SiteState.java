package org.sintra.service.internal.replica;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Optional;
import java.util.OptionalLong;
import org.sintra.channel.internal.lane.Delivered;
import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.Decoder;
import org.sintra.internal.wire.Encoder;
import org.sintra.service.internal.protocol.Bundle;
import org.sintra.service.internal.protocol.Entry;
import org.sintra.service.internal.protocol.Standing;
import org.sintra.service.internal.site.Atlas;
import org.sintra.service.internal.site.Courier;
import org.sintra.service.internal.site.Dispatch;
import org.sintra.service.internal.site.Outgoing;
import org.sintra.service.internal.site.Site;
import org.sintra.service.internal.site.SiteEvent;
import org.sintra.service.internal.snapshot.Records;

/**
 * The state of a service that several sites run. The channel orders the inputs of the {@link Site}, and a request is applied where the sites have ordered it. The
 * positions that clients see are those of that order.
 */
final class SiteState extends State {
    private final Posting posting;
    private final Atlas atlas;
    private final Register register;
    private final Site site;
    private final Courier courier;
    private final Clock clock = new Clock();
    private Pending pending = new Pending();

    /** The one after the message that is being applied. */
    private long channelPosition;

    SiteState(ReplicaSettings settings, Logic logic, Posting posting) {
        super(settings, logic);
        this.posting = posting;
        this.atlas = posting.atlas();
        this.register = new Register(atlas, settings, this::note);
        this.site = new Site(atlas, posting.limits(), posting.folder(), new Host());
        this.courier = new Courier(atlas, site, posting.courier());
    }

    Courier courier() {
        return courier;
    }

    String leader() {
        return atlas.nameOf(site.leader());
    }

    @Override
    void moveTo(Home next) {
        super.moveTo(next);
        clock.disarm();
    }

    @Override
    Roster roster() {
        return register.of(atlas.self()).roster();
    }

    @Override
    long served(long position) {
        return register.position();
    }

    @Override
    String nameOf(Account account) {
        return nameOf(atlas.self(), account.name);
    }

    /** Only the requests that are neither applied nor pending go abroad. If there is no room, the client sends them again. */
    @Override
    void apply(Bundle bundle, Delivered from, boolean isChecked) throws IOException {
        Bundle.Header header = bundle.header();
        Clientele own = register.of(atlas.self());
        if (isForger(from) || roster().find(header.client()).isEmpty()) {
            return;
        }
        OptionalLong end = pending.end(header);
        long next = Math.max(own.next(header), end.orElse(0));
        Effect effect = end.isEmpty()
                ? own.screen(header, bundle.end(), register.position())
                : header.first() <= next && next < bundle.end() && header.seen() <= register.position()
                        ? Effect.APPLIED
                        : Effect.NONE;
        if (effect != Effect.APPLIED) {
            home().audience().onApplied(header, bundle.end(), effect, () -> isSigned(bundle));
        } else if (pending.hasRoomFor(header.client()) && (isChecked || isGenuine(bundle, from))) {
            submit(
                    new Deed.Requests(
                            new Bundle.Header(header.client(), header.session(), header.floor(), next, header.seen()),
                            bundle.requests()
                                    .subList(
                                            (int) (next - header.first()),
                                            bundle.requests().size())),
                    from);
        }
    }

    @Override
    void count(Entry.Vote vote, Delivered from) throws IOException {
        if (pending.hasRoomFor(from.sender())) {
            submit(
                    new Deed.Vote(Deed.Electorate.of(home().realm().group()), from.sender(), from.sequence(), vote),
                    from);
        } else {
            home().audience().onCounted(Standing.UNKNOWN, ifOwn(from.sender(), from.sequence()));
        }
    }

    /** Empty unless another site has signed the letter, and otherwise whether it is worth ordering. */
    Optional<Boolean> isNews(Bytes letter) {
        return Dispatch.open(atlas, letter).map(site::isNews);
    }

    void onInput(Entry entry, Delivered from) throws IOException {
        channelPosition = from.position() + 1;
        if (entry instanceof Entry.Tick tick && clock.count(tick, from.sender(), home())) {
            site.tick();
        } else if (entry instanceof Entry.Letter letter) {
            Optional<Dispatch> dispatch = Dispatch.open(atlas, letter.bytes());
            if (dispatch.isPresent()) {
                site.receive(dispatch.get());
            }
        }
    }

    void settle() {
        clock.wind(home(), site::isWaiting);
        courier.settle();
    }

    @Override
    void writeTables(OutputStream out) throws IOException {
        Records.write(out, new Encoder().hash(atlas.id()));
        clock.write(out);
        site.write(out);
        register.write(out);
    }

    @Override
    void readTables(InputStream in) throws IOException {
        if (!Records.read(in, Decoder::hash).equals(atlas.id())) {
            throw new IOException("the snapshot is that of a service with other sites");
        }
        clock.read(in);
        site.read(in);
        register.read(in);
        countPending();
    }

    /** A faulty client can sign more than a letter holds, or requests past the highest number. Those are dropped. */
    private void submit(Deed deed, Delivered from) throws IOException {
        Bytes encoded = deed.encode();
        if (Deed.canTravel(encoded)) {
            channelPosition = from.position() + 1;
            pending.add(deed, encoded);
            site.submit(encoded);
        }
    }

    private void countPending() {
        pending = new Pending();
        site.pending().forEach(encoded -> pending.add(Deed.decode(encoded).orElseThrow(), encoded));
    }

    private String nameOf(int origin, String client) {
        return atlas.nameOf(origin) + "/" + client;
    }

    private final class Host implements Site.Host {
        /** To skip what a later release means would split the sites. */
        @Override
        public void execute(int origin, Bytes payload) {
            Deed deed = Deed.decode(payload)
                    .orElseThrow(() ->
                            new IllegalStateException("the site " + atlas.nameOf(origin) + " runs a newer SINTRA"));
            long position = register.takePosition();
            boolean isOwn = origin == atlas.self();
            if (isOwn) {
                pending.remove(deed, payload);
            }
            if (deed instanceof Deed.Requests lot) {
                Effect effect = register.of(origin).screen(lot.header(), lot.end(), position);
                if (effect == Effect.APPLIED) {
                    register.of(origin)
                            .apply(
                                    lot.header(),
                                    lot.requests(),
                                    position,
                                    (client, request) -> run(nameOf(origin, client), request, position));
                }
                home().audience().onApplied(lot.header(), lot.end(), isOwn ? effect : Effect.NONE, () -> true);
            } else if (deed instanceof Deed.Vote vote) {
                Standing standing = register.count(origin, vote, position);
                if (isOwn) {
                    home().audience()
                            .onCounted(
                                    standing,
                                    vote.electorate().term() == home().term()
                                            ? ifOwn(vote.party(), vote.sequence())
                                            : OptionalLong.empty());
                }
            }
        }

        @Override
        public void writeShared(OutputStream out) throws IOException {
            Records.write(out, new Encoder().number(VERSION));
            register.write(out);
            logic.snapshots().writeTo(out);
        }

        @Override
        public void readShared(InputStream in) throws IOException {
            checkVersion(in);
            register.read(in);
            logic.restorer().readFrom(in);
            countPending();
            home().audience().onReplaced();
        }

        @Override
        public void send(Outgoing message) {
            courier.take(channelPosition, message);
        }

        @Override
        public void note(SiteEvent event) {
            posting.notes().accept(event);
        }
    }
}
