package org.sintra.service.internal.site;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.Optional;
import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.Decoder;
import org.sintra.internal.wire.Encoder;
import org.sintra.service.internal.site.Body.Part;
import org.sintra.service.internal.snapshot.Records;
import org.sintra.service.internal.snapshot.Store;

/** Carries a snapshot from the leading site to one whose slots are no longer kept. Its parts are ordinary messages, so both sites go on working meanwhile. */
final class Reconciliation {
    private final Spool exported;
    private final Spool imported;

    /** The slots that the two snapshots come before, or 0 without one. */
    private long exportSlot;

    private long importSlot;

    Reconciliation(SiteFolder folder) {
        this.exported = folder.spool("export");
        this.imported = folder.spool("import");
    }

    long exportSlot() {
        return exportSlot;
    }

    long importSlot() {
        return importSlot;
    }

    long importedBytes() {
        return imported.size();
    }

    void export(long slot, Store.Source state) throws IOException {
        exportSlot = slot;
        exported.fill(state);
    }

    void dropExport() throws IOException {
        exportSlot = 0;
        exported.clear();
    }

    void dropImport() throws IOException {
        importSlot = 0;
        imported.clear();
    }

    Optional<Body> nextPart(Peer peer, int partBytes) throws IOException {
        long offset = Math.max(peer.nextByte, peer.known.importSlot() == exportSlot ? peer.known.importedBytes() : 0);
        if (offset == exported.size() || peer.known.executed() >= exportSlot) {
            return Optional.empty();
        }
        byte[] bytes = exported.read(offset, partBytes);
        peer.nextByte = offset + bytes.length;
        return Optional.of(new Part(exportSlot, exported.size(), offset, Bytes.wrap(bytes)));
    }

    /** Gives the snapshot once it is whole. Every site's has the same bytes for a slot. */
    Optional<InputStream> take(Part part) throws IOException {
        if (part.slot() != importSlot && part.offset() == 0) {
            imported.clear();
            importSlot = part.slot();
        }
        if (part.slot() == importSlot
                && part.offset() <= imported.size()
                && imported.size() < part.offset() + part.bytes().size()) {
            imported.append(Arrays.copyOfRange(
                    part.bytes().unwrap(),
                    (int) (imported.size() - part.offset()),
                    part.bytes().size()));
        }
        return part.slot() == importSlot && imported.size() == part.size()
                ? Optional.of(imported.open())
                : Optional.empty();
    }

    void write(OutputStream out) throws IOException {
        Records.write(out, new Encoder().number(exportSlot));
        Records.write(out, new Encoder().number(importSlot));
        exported.write(out);
        imported.write(out);
    }

    void read(InputStream in) throws IOException {
        exportSlot = Records.read(in, Decoder::number);
        importSlot = Records.read(in, Decoder::number);
        exported.read(in);
        imported.read(in);
    }
}
