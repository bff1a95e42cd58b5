package org.sintra.service.internal.protocol;

import java.util.List;
import org.sintra.channel.internal.atomic.Labels;
import org.sintra.channel.internal.lane.CiphertextFormat;
import org.sintra.internal.keys.PublicGroup;
import org.sintra.internal.machine.Encryptor;
import org.sintra.internal.machine.InstanceId;
import org.sintra.internal.machine.InstanceKind;
import org.sintra.internal.machine.Quorums;
import org.sintra.internal.machine.Scope;
import org.sintra.internal.machine.Statement;
import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.Encoder;
import org.sintra.internal.wire.Hash;

/** One service of one group, as anyone may know it. All that is signed for the service names it. It is thread-safe, and can be told of later epochs. */
public final class Realm {
    private static final String DOMAIN = "SINTRA-V01-Service";

    private record Known(PublicGroup group, Terms terms, List<Source> sources, List<Key> partyKeys) {}

    private final InstanceId id;
    private final Hash name;
    private volatile Known known;

    /** Throws {@link IllegalArgumentException} for a bad id. */
    public Realm(PublicGroup group, String id) {

        this.id = new InstanceId(id);
        this.name = Hash.of(new Encoder().text(DOMAIN).hash(group.id()).text(id).toBytes());
        this.known = know(group, this.id);
    }

    public void renew(PublicGroup later) {
        known = know(later, id);
    }

    public Terms terms() {
        return known.terms();
    }

    public List<Source> sources() {
        return known.sources();
    }

    /** By party. */
    public List<Key> partyKeys() {
        return known.partyKeys();
    }

    public PublicGroup group() {
        return known.group();
    }

    /** Also that of its channel. */
    public InstanceId id() {
        return id;
    }

    /** Covers the group and the id. */
    public Hash name() {
        return name;
    }

    public Quorums quorums() {
        return group().verifier().quorums();
    }

    public int parties() {
        return quorums().parties();
    }

    /** What a party signs to say that its snapshot at a position has this digest. */
    public Statement snapshot(long position, Hash digest) {
        return new Statement(new Scope(name.bytes()), Statement.Kind.SNAPSHOT, position, digest.bytes());
    }

    /** Encrypts a bundle as an outsider does for the service's secure channel. */
    public Bytes encrypt(Bytes bundle, Encryptor encryptor) {
        Hash label = Labels.ofOutsider(group().verifier(), id.scope(InstanceKind.SECURE_CHANNEL));
        return Bytes.wrap(CiphertextFormat.encode(encryptor.encrypt(label, bundle)));
    }

    @Override
    public String toString() {
        return "service " + id;
    }

    private static Known know(PublicGroup group, InstanceId id) {
        List<Source> sources = Source.allOf(group);
        return new Known(
                group,
                new Terms(group, id),
                sources,
                sources.stream().filter(Source::isMember).map(Source::key).toList());
    }
}
