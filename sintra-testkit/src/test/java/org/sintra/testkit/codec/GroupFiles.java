package org.sintra.testkit.codec;

import static net.jqwik.api.Combinators.combine;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.ImmutableList;
import com.google.common.net.HostAndPort;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import org.sintra.internal.group.GroupFile;
import org.sintra.internal.group.GroupSpec;
import org.sintra.internal.group.PartySpec;
import org.sintra.internal.machine.Quorums;
import org.sintra.internal.wire.Bytes;

/** Group files are written by people, so a group has many spellings, and {@link GroupFile#format} gives the normal one. */
public final class GroupFiles {
    private final Path file = MemoryFiles.newFolder().resolve("group.toml");

    public static Arbitrary<GroupSpec> groups() {
        Arbitrary<String> groupNames = Arbitraries.strings()
                .withChars("aZ0 #=\"'[]é漢")
                .ofMaxLength(12)
                .map(middle -> "g" + middle + "\uD83D\uDE00");
        Arbitrary<String> partyNames =
                Arbitraries.strings().withChars("aZ0 ._-é漢").ofMaxLength(8);
        Arbitrary<String> hosts = Arbitraries.of(
                "127.0.0.1", "192.0.2.7", "2001:db8::1", "localhost", "example.org.", "xn--zrich-kva.example");
        return Arbitraries.integers().between(1, 7).flatMap(parties -> {
            List<Arbitrary<PartySpec>> members = IntStream.range(0, parties)
                    .mapToObj(party -> combine(partyNames, hosts, Values.flags())
                            .as((name, host, listensOnAll) -> {
                                HostAndPort address = HostAndPort.fromParts(host, 7101 + party);
                                return new PartySpec(
                                        "p" + name + party,
                                        address,
                                        listensOnAll ? HostAndPort.fromParts("::", 65_535) : address);
                            }))
                    .toList();
            return combine(
                            groupNames,
                            Arbitraries.integers().between(0, Quorums.mostFaults(parties)),
                            Values.flags(),
                            combine(members).as(ImmutableList::copyOf))
                    .as(GroupSpec::new);
        });
    }

    public static Bytes format(GroupSpec group) {
        return Bytes.utf8(GroupFile.format(group));
    }

    /** Reads any input, and checks that a group that is accepted survives being written, as the dealer writes it. */
    @CanIgnoreReturnValue
    public Optional<GroupSpec> read(Bytes input) {
        Optional<GroupSpec> group = readOnce(input);
        group.ifPresent(read -> assertThat(readOnce(format(read))).contains(read));
        return group;
    }

    private Optional<GroupSpec> readOnce(Bytes input) {
        MemoryFiles.write(file, input.unwrap());
        return MemoryFiles.attempt(() -> GroupFile.read(file));
    }
}
