package org.sintra.service.internal.replica;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import org.sintra.channel.internal.lane.Delivered;
import org.sintra.internal.wire.Decoder;
import org.sintra.internal.wire.Encoder;
import org.sintra.service.internal.protocol.Bundle;
import org.sintra.service.internal.protocol.Entry;
import org.sintra.service.internal.protocol.Realm;
import org.sintra.service.internal.snapshot.Records;

/** The state of a service that one group runs: a request is applied where the channel has ordered it. */
final class FlatState extends State {
    private Clientele clients;

    FlatState(Realm realm, ReplicaSettings settings, Logic logic) {
        super(settings, logic);
        this.clients = new Clientele(Roster.initial(realm.group()), settings, this::note);
    }

    @Override
    void moveTo(Home next) {
        super.moveTo(next);
        clients.regroup(next.realm().quorums());
    }

    @Override
    Roster roster() {
        return clients.roster();
    }

    @Override
    long served(long position) {
        return position;
    }

    @Override
    String nameOf(Account account) {
        return account.name;
    }

    @Override
    void apply(Bundle bundle, Delivered from, boolean isChecked) {
        Effect effect = isForger(from) ? Effect.NONE : clients.screen(bundle.header(), bundle.end(), from.position());
        if (effect == Effect.APPLIED) {
            if (!isChecked && !isGenuine(bundle, from)) {
                return;
            }
            clients.apply(
                    bundle.header(),
                    bundle.requests(),
                    from.position(),
                    (client, request) -> run(client, request, from.position()));
        }
        home().audience().onApplied(bundle.header(), bundle.end(), effect, () -> isSigned(bundle));
    }

    @Override
    void count(Entry.Vote vote, Delivered from) {
        home().audience()
                .onCounted(clients.count(from.sender(), vote, from.position()), ifOwn(from.sender(), from.sequence()));
    }

    @Override
    void writeTables(OutputStream out) throws IOException {
        Records.write(out, new Encoder().number(home().term()));
        roster().write(out);
    }

    @Override
    void readTables(InputStream in) throws IOException {
        Realm realm = home().realm();
        long term = Records.read(in, Decoder::number);
        if (term > home().term()) {
            throw new IOException("the snapshot is from a later term than public.keys");
        }
        clients = new Clientele(
                Roster.read(in, realm.group().keys().lineage().at(term).quorums()), settings, this::note);
        if (term < home().term()) {
            clients.regroup(realm.quorums());
        }
    }
}
