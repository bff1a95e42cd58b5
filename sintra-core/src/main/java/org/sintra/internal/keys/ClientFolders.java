package org.sintra.internal.keys;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.logging.log4j.LogManager;
import org.sintra.crypto.SigningKey;
import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.Encoder;
import org.sintra.internal.wire.Hash;

/**
 * A client's folder. The message of every {@link IOException} from here is one printable line.
 *
 * <pre>
 * group.toml  public.keys  client.keys
 * </pre>
 */
public final class ClientFolders {
    private record Stored(Hash group, String name, SigningKey key) {}

    private ClientFolders() {}

    /** Writes a new folder. When it returns all is on disk, and when it throws it has removed what it made. */
    public static void write(Path folder, ClientKeys client) throws IOException {
        try (NewFiles files = NewFiles.forKeysIn(folder)) {
            write(files, folder, client);
            files.keep();
        }
    }

    public static ClientKeys read(Path folder) throws IOException {
        PublicGroup group = KeyFolders.readPublic(folder);
        Path file = KeyFile.CLIENT.in(folder);
        if (Files.notExists(file)) {
            throw Problems.at(
                    folder,
                    "this is not a client's folder: it has no client.keys; list a [[client]] in the group file before dealing,"
                            + " or run 'sintra client create'");
        }
        Stored stored = KeyFile.CLIENT.read(
                folder,
                in -> new Stored(in.hash(), in.text(KeyFile.MAX_BYTES), KeyParser.read(in, SigningKey::decode)));
        if (!stored.group().equals(group.id())) {
            throw Problems.at(
                    folder, "client.keys and public.keys belong to different groups; take both from one dealing");
        }
        KeyFolders.warnIfOpenToOthers(file);
        return new ClientKeys(group, stored.name(), stored.key());
    }

    /** Stores what a client has learnt of later epochs, if it can, so that it finds the group when the parties that it knew are gone. */
    public static void remember(Path folder, PublicGroup later) {
        try {
            KeyFolders.update(folder, later);
        } catch (IOException e) {
            LogManager.getLogger(ClientFolders.class).warn("Cannot store the group's new keys: {}", e.getMessage());
        }
    }

    static void write(NewFiles files, Path folder, ClientKeys client) throws IOException {
        files.folder(folder, Access.OWNER_ONLY);
        PublicFiles.write(files, folder, client.group());
        Encoder body = new Encoder()
                .hash(client.group().id())
                .text(client.name())
                .bytes(Bytes.wrap(client.key().encode()));
        files.file(KeyFile.CLIENT.in(folder), KeyFile.CLIENT.seal(body.toBytes().unwrap()), Access.OWNER_ONLY);
    }
}
