package org.sintra.service.internal.site;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.collect.ImmutableSortedMap;
import com.google.common.collect.Iterables;
import com.google.common.hash.HashCode;
import java.util.List;
import java.util.Map;
import org.sintra.internal.keys.PublicGroup;
import org.sintra.internal.text.Printable;
import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.Encoder;
import org.sintra.internal.wire.Hash;
import org.sintra.service.internal.protocol.Realm;

/** The sites of one service, as one of them sees them. Of each, only its site key, its addresses and its first clients are used. Immutable. */
public final class Atlas {
    public static final int MAX_SITES = 16;

    private final List<String> names;
    private final List<PublicGroup> groups;
    private final int self;
    private final Hash id;

    /** The sites are numbered in the order of their names. One of them must be the realm's group. */
    public Atlas(Map<String, PublicGroup> sites, Realm home) {
        ImmutableSortedMap<String, PublicGroup> sorted = ImmutableSortedMap.copyOf(sites);
        this.names = sorted.keySet().asList();
        this.groups = sorted.values().asList();
        this.self = Iterables.indexOf(
                groups, group -> group.id().equals(home.group().id()));
        checkArgument(
                self >= 0,
                "the group %s is none of the sites %s, or their public files are from another deal",
                Printable.quoted(home.group().spec().name()),
                Printable.of(names.toString()));
        this.id = Hash.of(new Encoder()
                .text("SINTRA-V01-Sites")
                .text(home.id().name())
                .list(
                        sorted.entrySet().asList(),
                        (site, out) ->
                                out.text(site.getKey()).hash(site.getValue().id()))
                .toBytes());
    }

    public int size() {
        return names.size();
    }

    public int self() {
        return self;
    }

    /** Covers the service's id, and the names and keys of the sites. */
    public Hash id() {
        return id;
    }

    public String nameOf(int site) {
        return names.get(site);
    }

    public PublicGroup groupOf(int site) {
        return groups.get(site);
    }

    /** Which of a site's servers takes the letters in this attempt. */
    public int receiverOf(int site, long attempt) {
        return (int) (attempt % groupOf(site).spec().parties().size());
    }

    int majority() {
        return size() / 2 + 1;
    }

    /** What a site signs to vouch for these bytes as a thing of this kind. */
    Hash digest(String kind, Bytes content) {
        return Hash.of(new Encoder().text(kind).hash(id).hash(content.hash()).toBytes());
    }

    boolean isSigned(int site, Hash digest, Bytes signature) {
        return groupOf(site).isSiteSignature(HashCode.fromBytes(digest.bytes().unwrap()), signature);
    }
}
