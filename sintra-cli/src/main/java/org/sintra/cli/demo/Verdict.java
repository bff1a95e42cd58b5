package org.sintra.cli.demo;

import java.io.IOException;
import java.util.Arrays;
import java.util.Collections;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.sintra.cli.io.DeliveryLine;
import org.sintra.internal.group.GroupSpec;
import org.sintra.internal.group.PartySpec;
import org.sintra.internal.text.Printable;
import org.sintra.internal.wire.Bytes;

/** Judges what the parties of a demo printed. */
final class Verdict {
    private Verdict() {}

    /**
     * Checks that the parties printed the same, that this is all that was sent, once each and in each sender's order, and
     * that the killed process printed a beginning of it.
     *
     * @param killed the lines of the process that was killed
     * @param printed the lines of each party's last process
     * @throws IOException with the first breach
     */
    static void check(GroupSpec group, Script script, List<String> killed, List<List<String>> printed)
            throws IOException {
        List<String> names = group.parties().stream().map(PartySpec::name).toList();
        int last = names.size() - 1;
        String witness = names.get(last);
        List<String> sequence = printed.get(last);
        for (int party = 0; party < last; party++) {
            checkSame(names.get(party), printed.get(party), witness, sequence);
        }
        List<String> beginning = sequence.subList(0, Math.min(killed.size(), sequence.size()));
        checkSame(names.get(Script.VICTIM) + " before the kill", killed, witness, beginning);
        checkComplete(names, script.all(), sequence);
    }

    private static void checkSame(String name, List<String> lines, String witness, List<String> sequence)
            throws IOException {
        int position = Arrays.mismatch(lines.toArray(), sequence.toArray());
        if (position >= 0) {
            throw new IOException("the parties disagree at position %s: %s has %s, but %s has %s"
                    .formatted(position, name, show(lines, position), witness, show(sequence, position)));
        }
    }

    private static void checkComplete(List<String> names, List<Script.Line> sent, List<String> sequence)
            throws IOException {
        Map<String, Iterator<Bytes>> due = new LinkedHashMap<>();
        for (int sender = 0; sender < names.size(); sender++) {
            due.put(names.get(sender), Script.textsOf(sender, sent).iterator());
        }
        for (int position = 0; position < sequence.size(); position++) {
            Optional<DeliveryLine> line = DeliveryLine.parse(sequence.get(position));
            if (line.isEmpty() || line.get().position() != position || !takeIfDue(line.get(), due)) {
                throw new IOException("position %s holds %s, which is not the next line of any sender"
                        .formatted(position, show(sequence, position)));
            }
        }
        if (sequence.size() < sent.size()) {
            throw new IOException("only %s of %s lines were delivered".formatted(sequence.size(), sent.size()));
        }
    }

    private static boolean takeIfDue(DeliveryLine line, Map<String, Iterator<Bytes>> due) {
        Iterator<Bytes> texts = due.getOrDefault(line.sender(), Collections.emptyIterator());
        return texts.hasNext() && Printable.of(texts.next().unwrap()).equals(line.text());
    }

    private static String show(List<String> lines, int position) {
        return position < lines.size() ? Printable.quoted(lines.get(position)) : "nothing";
    }
}
