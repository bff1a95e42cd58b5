package org.sintra.service.internal.replica;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.OptionalLong;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;
import org.sintra.channel.internal.lane.Delivered;
import org.sintra.internal.machine.PartySet;
import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.Decoder;
import org.sintra.internal.wire.Encoder;
import org.sintra.service.internal.protocol.Bundle;
import org.sintra.service.internal.protocol.Entry;
import org.sintra.service.internal.protocol.Outcome;
import org.sintra.service.internal.protocol.Realm;
import org.sintra.service.internal.protocol.Request;
import org.sintra.service.internal.protocol.Standing;
import org.sintra.service.internal.snapshot.Records;

/** All that the channel's messages add up to, and so what a snapshot holds. It outlives the {@link Replica} of each term. */
abstract class State {
    static final int VERSION = 1;

    /** The replica, which tells its callers. */
    interface Audience {
        /** For the requests up to this number. Unless they were applied, their signature is yet to be checked. */
        void onApplied(Bundle.Header header, long end, Effect effect, BooleanSupplier isSigned);

        /** The sequence number is present for this party's own vote. */
        void onCounted(Standing standing, OptionalLong sequence);

        /** The state has jumped ahead. */
        void onReplaced();

        void say(Entry entry);
    }

    /** Where the state is kept in one term. */
    record Home(Realm realm, ReplicaHost host, Audience audience) {
        long term() {
            return realm.group().epoch().term();
        }
    }

    final ReplicaSettings settings;
    final Logic logic;
    private @Nullable Home home;

    /** Those that have had a forged bundle ordered since the last snapshot. Ignoring them caps the checks that they cause. */
    private PartySet forgers = PartySet.EMPTY;

    State(ReplicaSettings settings, Logic logic) {
        this.settings = settings;
        this.logic = logic;
    }

    final Home home() {
        return requireNonNull(home);
    }

    /** It goes to its first replica, or to that of a later term. */
    void moveTo(Home next) {
        home = next;
        forgers = PartySet.EMPTY;
    }

    /** This group's clients. */
    abstract Roster roster();

    /** How far the service has come in the numbers that clients see, when the channel has come this far. */
    abstract long served(long position);

    /** Takes a bundle, whose signature this party may have checked already. */
    abstract void apply(Bundle bundle, Delivered from, boolean isChecked) throws IOException;

    abstract void count(Entry.Vote vote, Delivered from) throws IOException;

    /** The name under which the application knows one of this group's clients. */
    abstract String nameOf(Account account);

    abstract void writeTables(OutputStream out) throws IOException;

    abstract void readTables(InputStream in) throws IOException;

    final Outcome query(Account account, Bytes query) {
        return run(nameOf(account), new Request(true, query), 0);
    }

    final void write(OutputStream out) throws IOException {
        forgers = PartySet.EMPTY;
        Records.write(out, new Encoder().number(VERSION));
        writeTables(out);
        logic.snapshots().writeTo(out);
    }

    final void read(InputStream in) throws IOException {
        checkVersion(in);
        forgers = PartySet.EMPTY;
        readTables(in);
        logic.restorer().readFrom(in);
    }

    static void checkVersion(InputStream in) throws IOException {
        long version = Records.read(in, Decoder::number);
        if (version != VERSION) {
            throw new IOException("the snapshot has format version " + version + "; use a newer SINTRA");
        }
    }

    final Outcome run(String client, Request request, long position) {
        return logic.run(client, request, position, home().host()::onThrown);
    }

    final void note(ReplicaEvent event) {
        home().host().note(event);
    }

    final boolean isForger(Delivered from) {
        return forgers.contains(from.sender());
    }

    /** The client must be admitted. */
    final boolean isSigned(Bundle bundle) {
        return bundle.isSigned(
                home().realm(), roster().find(bundle.header().client()).orElseThrow().verifyingKey);
    }

    /** Likewise, and it marks the party that has passed on a forgery. */
    final boolean isGenuine(Bundle bundle, Delivered from) {
        if (isSigned(bundle)) {
            return true;
        }
        note(ReplicaEvent.FORGED_BUNDLE);
        // A party cannot check what it passes on encrypted.
        forgers = from.isRelayed() ? forgers : forgers.with(from.sender());
        return false;
    }

    final OptionalLong ifOwn(int party, long sequence) {
        return party == home().host().keyring().self() ? OptionalLong.of(sequence) : OptionalLong.empty();
    }
}
