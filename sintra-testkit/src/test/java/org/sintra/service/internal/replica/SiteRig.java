package org.sintra.service.internal.replica;

import com.google.common.hash.HashCode;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Assertions;
import org.sintra.channel.internal.lane.Delivered;
import org.sintra.internal.journal.MemoryDisk;
import org.sintra.internal.keys.ClientKeys;
import org.sintra.internal.keys.Membership;
import org.sintra.internal.keys.PublicGroup;
import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.Hash;
import org.sintra.service.internal.protocol.Ask;
import org.sintra.service.internal.protocol.Bundle;
import org.sintra.service.internal.protocol.Entry;
import org.sintra.service.internal.protocol.Realm;
import org.sintra.service.internal.protocol.Request;
import org.sintra.service.internal.site.Atlas;
import org.sintra.service.internal.site.Courier;
import org.sintra.service.internal.site.SiteFolder;
import org.sintra.service.internal.site.SiteLimits;

/** A site of one server, worked by hand, with the machine of a {@link Rig}. */
final class SiteRig implements Courier.Host {
    final Rig rig = new Rig();
    final Realm realm;
    final Atlas atlas;
    final SiteState state;

    /** What it has sent, to any site. */
    final List<Bytes> letters = new ArrayList<>();

    private Optional<Membership> signer = Optional.empty();
    private long position;

    SiteRig(Map<String, PublicGroup> sites, PublicGroup own) throws IOException {
        this.realm = new Realm(own, "rig");
        this.atlas = new Atlas(sites, realm);
        SiteFolder folder = SiteFolder.claim(new MemoryDisk(), realm, atlas);
        this.state = new SiteState(
                new ReplicaSettings(false, 1 << 20),
                rig.logic(),
                new Posting(atlas, SiteLimits.USUAL, folder, this, event -> {}));
        state.moveTo(rig.homeIn(realm));
    }

    /** Without this it sends nothing. */
    SiteRig signingAs(Membership member) {
        signer = Optional.of(member);
        state.courier().start(member.group(), 0);
        return this;
    }

    /** Orders commands of these sizes, which begin at their session's floor. */
    void order(ClientKeys client, int session, long first, int... commandBytes) throws IOException {
        List<Request> requests = Arrays.stream(commandBytes)
                .mapToObj(size -> new Request(false, Bytes.wrap(new byte[size])))
                .toList();
        Bundle.Header header = new Bundle.Header(Rig.keyOf(client), Rig.session(session), first, first, 0);
        order(Bundle.sign(realm, client.key(), header, requests));
    }

    /** It passes through its encoding, so one that cannot be read is skipped. */
    void order(Entry entry) throws IOException {
        Delivered message = new Delivered(0, position++, 0, 0, false, entry.encode());
        Entry read = Entry.decode(message.payload()).orElse(null);
        if (read instanceof Bundle bundle) {
            state.apply(bundle, message, false);
        } else if (read instanceof Entry.Vote vote) {
            state.count(vote, message);
        } else if (read != null) {
            state.onInput(read, message);
        }
        state.settle();
    }

    /** Carries letters both ways until there are no more, and returns those from the other site. */
    List<Bytes> correspondWith(SiteRig other) throws IOException {
        List<Bytes> received = new ArrayList<>();
        while (!letters.isEmpty() || !other.letters.isEmpty()) {
            while (!letters.isEmpty()) {
                other.order(new Entry.Letter(letters.remove(0)));
            }
            while (!other.letters.isEmpty()) {
                received.add(other.letters.get(0));
                order(new Entry.Letter(other.letters.remove(0)));
            }
        }
        return received;
    }

    @Override
    public Bytes endorse(Hash digest) {
        return signer.orElseThrow()
                .signForSite(HashCode.fromBytes(digest.bytes().unwrap()));
    }

    @Override
    public void ask(int peer, Ask ask) {}

    @Override
    public void send(int site, int receiver, Bytes pass, Bytes letter) {
        letters.add(letter);
    }

    @Override
    public void warn(String what) {
        Assertions.fail(what);
    }

    @Override
    public void after(Duration delay, Runnable action) {}
}
