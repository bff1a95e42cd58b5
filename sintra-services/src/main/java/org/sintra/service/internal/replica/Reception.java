package org.sintra.service.internal.replica;

import static com.google.common.base.Preconditions.checkArgument;

import java.io.IOException;
import java.time.Duration;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.sintra.internal.wire.Bytes;
import org.sintra.service.internal.protocol.Answer;
import org.sintra.service.internal.protocol.Ask;
import org.sintra.service.internal.protocol.Bundle;
import org.sintra.service.internal.protocol.Entry;
import org.sintra.service.internal.protocol.Realm;
import org.sintra.service.internal.protocol.Refusal;
import org.sintra.service.internal.protocol.SessionId;

/** Serves a replica's callers: admitted clients, its peers, servers of other sites, and this party's operator. */
public final class Reception {
    /** How often a caller hears how far the replica has come, while that changes. */
    private static final Duration STATUS_INTERVAL = Duration.ofSeconds(1);

    /** The first position that the replica has not applied, and whether its state is the one before that. */
    record Progress(long position, boolean isSound) {}

    private final Realm realm;
    private final ReplicaSettings settings;
    private final ReplicaHost host;
    private final State state;
    private final Relay relay;
    private final Uploads uploads;
    private final Supplier<Progress> progress;

    private final Desk desk = new Desk();
    private boolean isStatusDue;

    Reception(
            Realm realm,
            ReplicaSettings settings,
            ReplicaHost host,
            State state,
            Relay relay,
            Uploads uploads,
            Supplier<Progress> progress) {
        this.realm = realm;
        this.settings = settings;
        this.host = host;
        this.state = state;
        this.relay = relay;
        this.uploads = uploads;
        this.progress = progress;
    }

    public void onConnected(Caller caller) {
        if (!isWelcome(caller)) {
            caller.refuse(progress.get().isSound() ? Refusal.NOT_ADMITTED : Refusal.FETCHING);
        } else if (host.keyring().self() < 0 && !realm.partyKeys().contains(caller.key())) {
            caller.refuse(Refusal.LEFT);
        } else if (!desk.hasRoomFor(
                caller.key(), caller.isEnvoy() || realm.partyKeys().contains(caller.key()))) {
            caller.refuse(Refusal.TOO_MANY_CONNECTIONS);
        } else {
            desk.add(caller);
            caller.send(status());
        }
    }

    public void onAsk(Caller caller, Ask ask) {
        desk.onAsk(caller, ask);
    }

    public void onWritable(Caller caller) {
        desk.find(caller).ifPresent(this::sendResults);
    }

    public void onDisconnected(Caller caller) throws IOException {
        desk.remove(caller);
        if (desk.of(caller.key()).isEmpty()) {
            uploads.release(realm.partyKeys().indexOf(caller.key()));
        }
    }

    /** The connections are being closed, and nothing that has come on them counts any more. */
    public void dismissAll() {
        desk.all().forEach(guest -> desk.remove(guest.caller));
    }

    boolean serve() throws IOException {
        return desk.serve(this::take);
    }

    void onApplied(Bundle.Header header, long end, Effect effect, BooleanSupplier isSigned) {
        if (effect == Effect.NONE) {
            return;
        }
        Account account = state.roster().find(header.client()).orElseThrow();
        SessionId session = header.session();
        for (Guest guest : desk.of(account.key)) {
            if (effect == Effect.APPLIED) {
                guest.sendResults(account, session);
            } else if (guest.watches(session) && guest.caller.isWritable() && isSigned.getAsBoolean()) {
                host.note(ReplicaEvent.SESSION_EXPIRED);
                guest.caller.send(new Answer.Expired(session, end));
            }
        }
    }

    void onAdvanced() {
        if (!isStatusDue) {
            isStatusDue = true;
            host.after(STATUS_INTERVAL, () -> {
                isStatusDue = false;
                desk.all().stream()
                        .filter(guest -> guest.caller.isWritable() && !guest.caller.isEnvoy())
                        .forEach(guest -> guest.caller.send(status()));
            });
        }
    }

    void onRestored() {
        desk.all().forEach(this::sendResults);
        onAdvanced();
    }

    void onRosterChanged() {
        host.onClients(state.roster().keys());
        for (Guest guest : desk.all()) {
            if (!isWelcome(guest.caller)) {
                desk.refuse(guest.caller, Refusal.NOT_ADMITTED);
            }
        }
    }

    private boolean take(Guest guest, Ask ask) throws IOException {
        Optional<Account> account = state.roster().find(guest.caller.key());
        int party = realm.partyKeys().indexOf(guest.caller.key());
        if (ask instanceof Ask.Submit submit && account.isPresent()) {
            return relay.hasRoomFor(account.get().key) && submit(guest, account.get(), submit.bundle());
        } else if (ask instanceof Ask.Watch watch
                && account.isPresent()
                && guest.watch(watch.session(), watch.from())) {
            guest.sendResults(account.get(), watch.session());
        } else if (ask instanceof Ask.Unwatch unwatch) {
            guest.unwatch(unwatch.session());
        } else if (ask instanceof Ask.Peek peek && account.isPresent()) {
            return answer(guest, () -> Optional.of(peek(account.get(), peek)));
        } else if (ask instanceof Ask.Sign sign && account.isPresent()) {
            return progress.get().isSound() && answer(guest, () -> Optional.of(host.sign(account.get().name, sign)));
        } else if (ask instanceof Ask.FetchOffer fetch && party >= 0) {
            return answer(
                    guest,
                    () -> uploads.offer(party, fetch.position(), progress.get().position()));
        } else if (ask instanceof Ask.FetchChunk fetch && party >= 0) {
            return answer(guest, () -> uploads.chunk(party, fetch));
        } else if (ask instanceof Ask.Endorse endorse && party >= 0 && state instanceof SiteState site) {
            return progress.get().position() >= endorse.position()
                    && answer(guest, () -> Optional.of(site.courier().endorse(guest.caller.key(), endorse)));
        } else if (ask instanceof Ask.Deliver deliver && guest.caller.isEnvoy() && state instanceof SiteState site) {
            return relay.hasRoomFor(guest.caller.key()) && deliver(guest, site, deliver.letter());
        } else if (ask instanceof Ask.Cast cast && party == host.keyring().self()) {
            relay.cast(cast.vote(), standing -> guest.caller.send(new Answer.Counted(standing)));
        } else {
            desk.refuse(guest.caller, Refusal.MISBEHAVIOUR);
        }
        return true;
    }

    private boolean submit(Guest guest, Account account, Bytes bytes) {
        try {
            checkArgument(settings.isSecure()
                    || (Entry.decode(bytes).orElse(null) instanceof Bundle bundle
                            && bundle.header().client().equals(account.key)
                            && bundle.isSigned(realm, account.verifyingKey)));
            return relay.pass(account.key, bytes);
        } catch (IllegalArgumentException unusable) {
            desk.refuse(guest.caller, Refusal.MISBEHAVIOUR);
            return true;
        }
    }

    private boolean deliver(Guest guest, SiteState site, Bytes letter) {
        Optional<Boolean> isNews = site.isNews(letter);
        if (isNews.isEmpty()) {
            desk.refuse(guest.caller, Refusal.MISBEHAVIOUR);
        }
        return !isNews.orElse(false) || relay.pass(guest.caller.key(), new Entry.Letter(letter).encode());
    }

    private Answer peek(Account account, Ask.Peek peek) {
        Progress now = progress.get();
        boolean isFarEnough = now.isSound() && state.served(now.position()) >= peek.position();
        return new Answer.Peeked(
                peek.id(), isFarEnough ? Optional.of(state.query(account, peek.query())) : Optional.empty());
    }

    @FunctionalInterface
    private interface Answerer {
        Optional<Answer> get() throws IOException;
    }

    /** An ask waits while its caller does not read, or there is no answer yet. */
    private static boolean answer(Guest guest, Answerer answerer) throws IOException {
        Optional<Answer> answer = guest.caller.isWritable() ? answerer.get() : Optional.empty();
        answer.ifPresent(guest.caller::send);
        return answer.isPresent();
    }

    private void sendResults(Guest guest) {
        state.roster().find(guest.caller.key()).ifPresent(guest::sendResults);
    }

    private boolean isWelcome(Caller caller) {
        return caller.isEnvoy()
                || state.roster().find(caller.key()).isPresent()
                || realm.partyKeys().contains(caller.key());
    }

    private Answer status() {
        return new Answer.Status(
                settings.isSecure(), state.served(progress.get().position()));
    }
}
