package org.sintra.service.internal.replica;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.sintra.internal.keys.PublicGroup;
import org.sintra.internal.wire.Decoder;
import org.sintra.internal.wire.Encoder;
import org.sintra.service.internal.protocol.Standing;
import org.sintra.service.internal.site.Atlas;
import org.sintra.service.internal.snapshot.Records;

/** The tables that all sites share: each site's clients with their sessions, and how many deeds have been executed. */
final class Register {
    private final ReplicaSettings settings;
    private final Consumer<ReplicaEvent> notes;
    private final List<Clientele> clients = new ArrayList<>();

    /** For each site, those who have cast its open votes. */
    private final List<Deed.Electorate> electorates = new ArrayList<>();

    private long position;

    Register(Atlas atlas, ReplicaSettings settings, Consumer<ReplicaEvent> notes) {
        this.settings = settings;
        this.notes = notes;
        for (int site = 0; site < atlas.size(); site++) {
            PublicGroup founding = atlas.groupOf(site).at(0);
            clients.add(new Clientele(Roster.initial(founding), settings, notes));
            electorates.add(Deed.Electorate.of(founding));
        }
    }

    long position() {
        return position;
    }

    /** The position of the deed that is to be executed now. */
    long takePosition() {
        return position++;
    }

    Clientele of(int site) {
        return clients.get(site);
    }

    Standing count(int site, Deed.Vote vote, long at) {
        if (!electorates.set(site, vote.electorate()).equals(vote.electorate())) {
            of(site).regroup(vote.electorate().quorums());
        }
        return of(site).count(vote.party(), vote.vote(), at);
    }

    void write(OutputStream out) throws IOException {
        Records.write(out, new Encoder().number(position));
        for (int site = 0; site < clients.size(); site++) {
            Records.write(out, electorates.get(site).write(new Encoder()));
            of(site).roster().write(out);
        }
    }

    void read(InputStream in) throws IOException {
        position = Records.read(in, Decoder::number);
        for (int site = 0; site < clients.size(); site++) {
            electorates.set(site, Records.read(in, Deed.Electorate::read));
            clients.set(
                    site, new Clientele(Roster.read(in, electorates.get(site).quorums()), settings, notes));
        }
    }
}
