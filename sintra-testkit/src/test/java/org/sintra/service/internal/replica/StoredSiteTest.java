package org.sintra.service.internal.replica;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.sintra.internal.keys.KeyFolders;
import org.sintra.internal.keys.PublicGroup;
import org.sintra.internal.wire.Bytes;
import org.sintra.service.internal.protocol.Entry;
import org.sintra.service.internal.protocol.Key;
import org.sintra.service.internal.protocol.Outcome;

/**
 * A site's snapshot and a letter, of format version 1. They are never written anew: every release must open them. Oslo has applied a command of Lima's, and has forwarded
 * two of its own and a vote. The letter is Lima's proposal of those two.
 */
class StoredSiteTest {
    private static final Path SAMPLE = Path.of("src/test/resources/site-1");

    @Test
    void theSiteGoesOnFromItsSnapshotAndTakesTheLetter() throws IOException {
        PublicGroup own = KeyFolders.readPublic(SAMPLE.resolve("oslo"));
        SiteRig oslo = new SiteRig(Map.of("lima", KeyFolders.readPublic(SAMPLE.resolve("lima")), "oslo", own), own);
        Bytes letter = Bytes.wrap(Files.readAllBytes(SAMPLE.resolve("letter.data")));

        oslo.state.read(new ByteArrayInputStream(Files.readAllBytes(SAMPLE.resolve("snapshot.data"))));
        assertThat(oslo.rig.applied).isEqualTo(1);
        assertThat(oslo.state.leader()).isEqualTo("lima");
        assertThat(oslo.state.isNews(letter)).contains(true);

        oslo.order(new Entry.Letter(letter));
        assertThat(oslo.rig.applied).isEqualTo(3);
        Account alice =
                oslo.state.roster().find(Key.of(own.clients().get("alice"))).orElseThrow();
        assertThat(alice.find(Rig.session(5)).orElseThrow().from(0))
                .containsExactly(new Outcome(1, false, Bytes.EMPTY), new Outcome(1, false, Bytes.EMPTY));
    }
}
