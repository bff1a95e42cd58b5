package org.sintra.cosign.internal.files;

import static com.google.common.base.Preconditions.checkArgument;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Collectors;
import org.sintra.cosign.internal.bls.Bls;
import org.sintra.cosign.internal.bls.Libraries;
import org.sintra.cosign.internal.roster.Member;
import org.sintra.cosign.internal.roster.Members;
import org.sintra.internal.group.Addresses;
import org.sintra.internal.group.Names;
import org.sintra.internal.group.Owners;
import org.sintra.internal.group.Section;
import org.sintra.internal.text.Printable;
import org.sintra.internal.wire.Bytes;

/** Reads and writes lists of witnesses in TOML. The message of every {@link IOException} is one line that names the file. */
public final class RosterFile {
    private static final String WITNESS = "witness";
    private static final String NAME = "name";
    private static final String ADDRESS = "address";
    private static final String KEY = "key";
    private static final String PROOF = "proof";

    /** The largest roster is within so many times a group file's limits. */
    private static final int SCALE = 8;

    private RosterFile() {}

    /** The witnesses of all the files, in their order. */
    public static Members read(List<Path> files) throws IOException {
        List<Section> sections = new ArrayList<>();
        List<Member> members = new ArrayList<>();
        Owners owners = new Owners(WITNESS);
        for (Path path : files) {
            Section file = Section.read(path, SCALE);
            file.allowOnly(List.of(WITNESS));
            for (Section section : file.sections(WITNESS)) {
                if (members.size() == Members.MAX_SIZE) {
                    throw section.error("a roster has at most " + Members.MAX_SIZE + " witnesses");
                }
                Member member = member(section);
                owners.claim(Names.folded(member.name()), member.name(), section, NAME, shown(section, NAME));
                owners.claim(
                        Addresses.folded(member.address()), member.name(), section, ADDRESS, shown(section, ADDRESS));
                sections.add(section);
                members.add(member);
            }
        }
        try {
            return Members.check(Libraries.fastest(), members);
        } catch (Members.BadMemberException e) {
            throw sections.get(e.index()).error(KEY, String.valueOf(e.getMessage()));
        }
    }

    /** Names and addresses in normal form need no escapes. */
    public static String format(List<Member> members) {
        return members.stream()
                .map(member -> "[[%s]]\n%s = \"%s\"\n%s = \"%s\"\n%s = \"%s\"\n%s = \"%s\"\n"
                        .formatted(
                                WITNESS,
                                NAME,
                                member.name(),
                                ADDRESS,
                                member.address(),
                                KEY,
                                hex(member.key()),
                                PROOF,
                                hex(member.proof())))
                .collect(Collectors.joining("\n"));
    }

    private static Member member(Section section) throws IOException {
        section.allowOnly(List.of(NAME, ADDRESS, KEY, PROOF));
        return new Member(
                section.text(NAME, Names::party),
                section.text(ADDRESS, Addresses::reachable),
                section.text(KEY, text -> unhex(text, Bls.KEY_BYTES)),
                section.text(PROOF, text -> unhex(text, Bls.SIGNATURE_BYTES)));
    }

    private static String shown(Section section, String key) throws IOException {
        return key + " " + section.text(key, Printable::quoted);
    }

    private static Bytes unhex(String text, int size) {
        checkArgument(text.strip().matches("\\p{XDigit}{" + 2 * size + "}"), "is not %s hexadecimal digits", 2 * size);
        return Bytes.wrap(HexFormat.of().parseHex(text.strip()));
    }

    private static String hex(Bytes bytes) {
        return HexFormat.of().formatHex(bytes.unwrap());
    }
}
