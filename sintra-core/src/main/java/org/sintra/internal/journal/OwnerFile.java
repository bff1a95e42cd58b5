package org.sintra.internal.journal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.sintra.internal.journal.Journal.Owner;
import org.sintra.internal.journal.Journal.Rejoin;
import org.sintra.internal.text.Printable;
import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.Decoder;
import org.sintra.internal.wire.Encoder;
import org.sintra.internal.wire.Limits;
import org.sintra.internal.wire.MalformedException;

/** The file that makes a folder a journal, and says whose it is. It never changes. */
record OwnerFile(Owner owner, Optional<Rejoin> rejoin) {
    static final String NAME = "owner";

    private static final String KIND = "SINTRAJO";

    /** More than the longest such file has. */
    private static final int MAX_BYTES = 64 << 10;

    static boolean isIn(Path folder) throws IOException {
        Disk disk = new FileDisk(folder);
        try {
            return disk.exists(NAME);
        } catch (IOException e) {
            throw Failures.of("read", disk.describe(NAME), e);
        }
    }

    /** Refuses another's. The caller holds the folder's lock, since a rejoin could replace the folder otherwise. */
    static OwnerFile read(Path folder, Owner expected) throws IOException {
        OwnerFile found = read(folder);
        String start = "the journal at " + Printable.of(folder.toString()) + " belongs to ";
        if (!found.owner.groupId().equals(expected.groupId())) {
            throw new IOException(start + "another group");
        }
        if (found.owner.party() != expected.party()) {
            throw new IOException(start + "party " + found.owner.party() + ", not to party " + expected.party());
        }
        return found;
    }

    private static OwnerFile read(Path folder) throws IOException {
        Path path = folder.resolve(NAME);
        String shown = Printable.of(path.toString());
        byte[] bytes;
        try (InputStream in = Files.newInputStream(path)) {
            bytes = in.readNBytes(MAX_BYTES);
        } catch (NoSuchFileException e) {
            throw e;
        } catch (IOException e) {
            throw Failures.of("read", shown, e);
        }
        Format.checkPreamble(bytes, KIND, NAME.getBytes(UTF_8), shown);
        if (!Format.hasChecksum(bytes, NAME.getBytes(UTF_8))) {
            throw new DamageException(shown, 0, "the file fails its checksum");
        }
        try {
            return Decoder.decode(Bytes.wrap(bytes), OwnerFile::decode);
        } catch (MalformedException e) {
            throw new DamageException(shown, Format.PREAMBLE_BYTES, String.valueOf(e.getMessage()));
        }
    }

    Bytes encode() {
        Encoder out = new Encoder().fixed(Bytes.wrap(Format.preamble(KIND)));
        out.hash(owner.groupId()).number(owner.party()).flag(rejoin.isPresent());
        rejoin.ifPresent(present -> out.fixed(present.nonce())
                .list(present.usedPrefixes(), (prefix, to) -> to.text(prefix))
                .list(present.freshPrefixes(), (prefix, to) -> to.text(prefix)));
        out.fixed(Bytes.wrap(new byte[Format.CHECKSUM_BYTES]));
        return Bytes.wrap(Format.withChecksum(out.toBytes().toArray(), NAME.getBytes(UTF_8)));
    }

    private static OwnerFile decode(Decoder in) throws MalformedException {
        in.fixed(Format.PREAMBLE_BYTES);
        Owner owner = new Owner(in.hash(), in.number(Integer.MAX_VALUE));
        Optional<Rejoin> rejoin = in.flag()
                ? Optional.of(new Rejoin(in.fixed(Rejoin.NONCE_BYTES), prefixes(in), prefixes(in)))
                : Optional.empty();
        in.fixed(Format.CHECKSUM_BYTES);
        return new OwnerFile(owner, rejoin);
    }

    private static List<String> prefixes(Decoder in) throws MalformedException {
        List<String> prefixes = in.list(0, Rejoin.MAX_PREFIXES, from -> from.text(Limits.MAX_ID_BYTES));
        Optional<String> problem = Rejoin.problemWith(prefixes);
        if (problem.isPresent()) {
            throw new MalformedException(problem.get());
        }
        return prefixes;
    }
}
