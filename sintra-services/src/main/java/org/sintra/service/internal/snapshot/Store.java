package org.sintra.service.internal.snapshot;

import com.google.common.collect.Sets;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.sintra.internal.journal.Disk;
import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.Decoder;
import org.sintra.internal.wire.Encoder;
import org.sintra.internal.wire.Hash;
import org.sintra.internal.wire.Limits;
import org.sintra.internal.wire.MalformedException;
import org.sintra.service.internal.protocol.Manifest;
import org.sintra.service.internal.protocol.Realm;
import org.sintra.service.internal.protocol.ServiceLimits;

/**
 * A service's snapshots at one party. Each is a file of data, and counts only once its certified manifest lies beside it.
 *
 * <pre>
 * POSITION.data  POSITION.manifest    the latest, and any that a peer is fetching
 * incoming.data                       one that is being fetched, or was found damaged
 * </pre>
 */
public final class Store {
    static final String INCOMING = "incoming.data";

    private static final String DRAFT = "draft";
    private static final String DATA = ".data";
    private static final String MANIFEST = ".manifest";
    private static final Bytes MAGIC = Bytes.utf8("SINTRASM");
    private static final int VERSION = 1;

    /** Writes a state. */
    @FunctionalInterface
    public interface Source {
        void writeTo(OutputStream out) throws IOException;
    }

    /** Reads a state. */
    @FunctionalInterface
    public interface Sink {
        void readFrom(InputStream in) throws IOException;
    }

    private final Disk disk;
    private final String folder;
    private final Realm realm;
    private final Consumer<String> warnings;
    private final NavigableMap<Long, Manifest> certified = new TreeMap<>();

    private Store(Disk disk, Realm realm, Consumer<String> warnings) {
        this.disk = disk;
        this.folder = folderOf(realm);
        this.realm = realm;
        this.warnings = warnings;
    }

    public static String folderOf(Realm realm) {
        return "snapshots-" + HexFormat.of().formatHex(realm.name().bytes().unwrap(), 0, 16);
    }

    /** Finds the latest snapshot, and deletes all else but one that was being fetched. */
    public static Store open(Disk disk, Realm realm, Consumer<String> warnings) throws IOException {
        Store store = new Store(disk, realm, warnings);
        disk.createFolder(store.folder);
        disk.syncFolder("");
        // A manifest may have been renamed into place just before the process was killed.
        disk.syncFolder(store.folder);
        for (String name : disk.list(store.folder)) {
            if (name.endsWith(MANIFEST)) {
                store.readManifest(name).ifPresent(manifest -> store.certified.put(manifest.position(), manifest));
            }
        }
        store.keepLatestAnd(Set.of());
        return store;
    }

    public Optional<Manifest> latest() {
        return Optional.ofNullable(certified.lastEntry()).map(Map.Entry::getValue);
    }

    /** That of the latest, or 0. */
    public long position() {
        return certified.isEmpty() ? 0 : certified.lastKey();
    }

    public Optional<Manifest> find(long position) {
        return Optional.ofNullable(certified.get(position));
    }

    /** Writes and syncs a snapshot's data, of at least one byte. */
    public Manifest write(long position, int chunkBytes, Source source) throws IOException {
        try (Disk.OpenFile file = open(position + DATA, Disk.Mode.CREATE)) {
            ChunkWriter out = new ChunkWriter(file, chunkBytes);
            source.writeTo(out);
            return out.finish(position);
        }
    }

    /** Makes a snapshot count whose data is on disk. */
    public void certify(Manifest manifest) throws IOException {
        Encoder out = manifest.write(new Encoder().fixed(MAGIC).number(VERSION));
        try (Disk.OpenFile file = open(DRAFT, Disk.Mode.CREATE)) {
            file.write(0, out.hash(Hash.of(out.toBytes())).toBytes().unwrap());
            file.sync();
        }
        disk.syncFolder(folder);
        disk.rename(path(DRAFT), path(manifest.position() + MANIFEST));
        disk.syncFolder(folder);
        certified.put(manifest.position(), manifest);
    }

    /** Returns false if the snapshot is damaged. It then no longer counts, and its sound chunks need not be fetched. */
    public boolean read(Manifest manifest, Sink sink) throws IOException {
        if (disk.exists(path(manifest.position() + DATA)) && readsWhole(manifest, sink)) {
            return true;
        }
        warnings.accept(describe(manifest.position() + DATA)
                + " is damaged or missing, and is fetched again from the other parties");
        certified.remove(manifest.position());
        disk.delete(path(manifest.position() + MANIFEST));
        if (disk.exists(path(manifest.position() + DATA))) {
            disk.rename(path(manifest.position() + DATA), path(INCOMING));
        }
        return false;
    }

    /** Empty if it is damaged. */
    public Optional<Bytes> readChunk(Manifest manifest, int index) throws IOException {
        try (Disk.OpenFile file = open(manifest.position() + DATA, Disk.Mode.READ)) {
            return Optional.of(Bytes.wrap(file.read(manifest.offsetOf(index), manifest.sizeOf(index))))
                    .filter(bytes -> manifest.isChunk(index, bytes));
        }
    }

    /** Deletes the snapshots that are neither the latest nor at one of these positions. */
    public void keepLatestAnd(Set<Long> positions) throws IOException {
        long latest = position();
        certified.keySet().removeIf(position -> position != latest && !positions.contains(position));
        Set<String> wanted = new HashSet<>(Set.of(INCOMING));
        Sets.union(certified.keySet(), positions)
                .forEach(position -> wanted.addAll(List.of(position + DATA, position + MANIFEST)));
        for (String name : disk.list(folder)) {
            if (!wanted.contains(name)) {
                disk.delete(path(name));
            }
        }
    }

    Disk.OpenFile openIncoming() throws IOException {
        return open(INCOMING, disk.exists(path(INCOMING)) ? Disk.Mode.UPDATE : Disk.Mode.CREATE);
    }

    /** Takes the incoming file, all of whose chunks are there, as this snapshot. */
    void finishIncoming(Manifest manifest) throws IOException {
        try (Disk.OpenFile file = openIncoming()) {
            file.truncate(manifest.size());
            file.sync();
        }
        disk.rename(path(INCOMING), path(manifest.position() + DATA));
        certify(manifest);
    }

    private boolean readsWhole(Manifest manifest, Sink sink) throws IOException {
        try (Disk.OpenFile file = open(manifest.position() + DATA, Disk.Mode.READ)) {
            ChunkReader in = new ChunkReader(file, manifest);
            try {
                sink.readFrom(in);
            } catch (IOException | RuntimeException e) {
                if (!in.isDamaged()) {
                    throw e;
                }
            }
            return !in.isDamaged();
        }
    }

    private Optional<Manifest> readManifest(String name) throws IOException {
        byte[] content;
        try (Disk.OpenFile file = open(name, Disk.Mode.READ)) {
            content = file.read(0, (int) Math.min(file.size(), ServiceLimits.MAX_FRAME_BYTES));
        }
        try {
            return Optional.of(parseManifest(name, content));
        } catch (MalformedException e) {
            warnings.accept(describe(name) + " is damaged, since " + e.getMessage() + "; the replica does without it");
            return Optional.empty();
        }
    }

    private Manifest parseManifest(String name, byte[] content) throws MalformedException, IOException {
        int checked = Math.max(0, content.length - Hash.BYTES);
        Bytes body = Bytes.wrap(Arrays.copyOf(content, checked));
        if (!Hash.of(body).bytes().equals(Bytes.wrap(Arrays.copyOfRange(content, checked, content.length)))) {
            throw new MalformedException("its checksum does not match");
        }
        Decoder in = new Decoder(body);
        if (!in.fixed(MAGIC.size()).equals(MAGIC) || in.number() != VERSION) {
            throw new IOException(describe(name) + " is not of format version " + VERSION + "; use a newer SINTRA");
        }
        Manifest manifest = Manifest.read(in, Limits.MAX_PARTIES);
        in.end();
        if (!name.equals(manifest.position() + MANIFEST)
                || !(manifest.isCertified(realm) || manifest.isHandedOver(realm))) {
            throw new MalformedException("it is not certified for this service and position");
        }
        return manifest;
    }

    private Disk.OpenFile open(String name, Disk.Mode mode) throws IOException {
        return disk.open(path(name), mode);
    }

    private String describe(String name) {
        return disk.describe(path(name));
    }

    private String path(String name) {
        return folder + "/" + name;
    }
}
