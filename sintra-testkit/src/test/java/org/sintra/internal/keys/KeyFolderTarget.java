package org.sintra.internal.keys;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.sintra.internal.binary.CoinToss;
import org.sintra.internal.machine.Scope;
import org.sintra.internal.machine.Statement;
import org.sintra.internal.machine.Verifier;
import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.Decoder;
import org.sintra.internal.wire.Hash;
import org.sintra.internal.wire.MalformedException;
import org.sintra.testkit.codec.GroupFiles;
import org.sintra.testkit.codec.MemoryFiles;
import org.sintra.testkit.fuzz.Target;

/**
 * A party's folder in which the input replaces one key file. In the higher modes the input is the file's body, and gets a
 * right checksum; the secret keys then name the changed public keys as their group.
 */
public final class KeyFolderTarget implements Target {
    private static final int SECRET = 1;
    private static final int SEALED = 2;

    private final Membership member = KeyCodecs.members(4).get(1);
    private final Path folder = MemoryFiles.newFolder();

    public KeyFolderTarget() {
        MemoryFiles.write(
                folder.resolve("group.toml"),
                GroupFiles.format(member.group().spec()).unwrap());
    }

    @Override
    public List<byte[]> seeds() {
        Bytes keys = member.group().keys().encode();
        byte[] secrets = member.secrets().encode();
        return List.of(
                Target.input(0, Bytes.wrap(KeyFile.PUBLIC.seal(keys.unwrap()))),
                Target.input(SECRET, Bytes.wrap(KeyFile.SECRET.seal(secrets))),
                Target.input(SEALED, keys),
                Target.input(SEALED | SECRET, Bytes.wrap(secrets)));
    }

    @Override
    public boolean run(int mode, Bytes body) {
        KeyFile replaced = (mode & SECRET) == 0 ? KeyFile.PUBLIC : KeyFile.SECRET;
        write(KeyFile.PUBLIC, member.group().keys().encode().unwrap());
        write(
                KeyFile.SECRET,
                secretsFor(
                                replaced == KeyFile.PUBLIC
                                        ? groupOf(body)
                                        : member.group().id())
                        .encode());
        MemoryFiles.write(replaced.in(folder), (mode & SEALED) == 0 ? body.unwrap() : replaced.seal(body.unwrap()));

        Optional<Membership> read = MemoryFiles.attempt(() -> KeyFolders.readParty(folder));
        read.ifPresent(KeyFolderTarget::checkItWorks);
        return read.isPresent();
    }

    private static void checkItWorks(Membership party) {
        Statement coin = CoinToss.nameOf(new Scope(Bytes.EMPTY), 1);
        Verifier verifier = party.group().verifier();
        assertThat(verifier.verifyShare(party.self(), coin, party.keyring().signShare(coin)))
                .isTrue();
        assertThat(verifier.verifyCoinShare(party.self(), coin, party.keyring().releaseCoinShare(coin)))
                .isTrue();
    }

    private Hash groupOf(Bytes publicKeys) {
        try {
            return Decoder.decode(publicKeys, PublicKeys::decode).lineage().id();
        } catch (MalformedException notKeys) {
            return member.group().id();
        }
    }

    private SecretKeys secretsFor(Hash group) {
        SecretKeys dealt = member.secrets();
        return new SecretKeys(
                group,
                dealt.name(),
                dealt.journalNumber(),
                0,
                dealt.identity(),
                dealt.stake(),
                dealt.doubt(),
                dealt.agenda());
    }

    private void write(KeyFile file, byte[] body) {
        MemoryFiles.write(file.in(folder), file.seal(body));
    }
}
