package org.sintra.cli.status;

import com.google.common.base.Strings;
import com.google.common.collect.Streams;
import com.google.errorprone.annotations.FormatMethod;
import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.sintra.internal.node.ChannelReport;
import org.sintra.internal.node.Outlook;
import org.sintra.internal.node.PeerReport;
import org.sintra.internal.text.Printable;

/** A party's status, for people and for programs. */
final class StatusText {
    private StatusText() {}

    static List<String> lines(Outlook status) {
        List<List<String>> peers = new ArrayList<>(List.of(List.of("PEER", "ROUND TRIP", "LAG", "FAULTS", "LINK")));
        status.peers()
                .forEach(peer -> peers.add(List.of(
                        peer.name(),
                        millis(peer).map(time -> format("%.1f ms", time)).orElse("-"),
                        format("%,d", peer.lag()),
                        format("%,d", peer.faults()),
                        peer.isLinked()
                                ? "up"
                                : "down" + peer.problem().map(why -> ": " + why).orElse(""))));
        List<List<String>> channels = new ArrayList<>(List.of(List.of("CHANNEL", "POSITION", "BACKLOG", "FAST SLOTS")));
        status.channels()
                .forEach(channel -> channels.add(List.of(
                        channel.id(),
                        format("%,d", channel.position()),
                        format("%,d B", channel.backlogBytes()),
                        fastShare(channel)
                                .map(share -> format("%.0f%%", 100 * share))
                                .orElse("-"))));
        String head = format(
                "%s, epoch %d, %.1f MiB on disk: %s",
                Printable.of(status.name()), status.epoch(), status.diskBytes() / (double) (1 << 20), verdict(status));
        return Streams.concat(Stream.of(head), table(peers), table(channels)).toList();
    }

    /** One line. A round trip, problem or share that is not known is null. */
    static String json(Outlook status) {
        JsonObject root = new JsonObject();
        root.addProperty("name", status.name());
        root.addProperty("epoch", status.epoch());
        root.addProperty("hasQuorum", status.hasQuorum());
        root.addProperty("hasLeft", status.hasLeft());
        root.addProperty("failuresToSpare", status.failuresToSpare());
        root.addProperty("diskBytes", status.diskBytes());
        root.add("peers", array(status.peers(), (peer, json) -> {
            json.addProperty("name", peer.name());
            json.addProperty("linked", peer.isLinked());
            json.addProperty("problem", peer.problem().orElse(null));
            json.addProperty("roundTripMillis", millis(peer).orElse(null));
            json.addProperty("lag", peer.lag());
            json.addProperty("faults", peer.faults());
        }));
        root.add("channels", array(status.channels(), (channel, json) -> {
            json.addProperty("id", channel.id());
            json.addProperty("position", channel.position());
            json.addProperty("backlogBytes", channel.backlogBytes());
            json.addProperty("fastSlots", channel.fastSlots());
            json.addProperty("slowSlots", channel.slowSlots());
            json.addProperty("fastShare", fastShare(channel).orElse(null));
        }));
        // JSON lets some characters stand that a terminal would act on.
        return root.toString()
                .chars()
                .mapToObj(unit -> unit < 0x7f ? Character.toString(unit) : format("\\u%04x", unit))
                .collect(Collectors.joining());
    }

    private static String verdict(Outlook status) {
        int spare = status.failuresToSpare();
        if (status.hasLeft()) {
            return "it has left the group";
        }
        if (!status.hasQuorum()) {
            return "no quorum; it takes " + status.quorum() + " linked parties";
        }
        return spare < 0
                ? "more parties are down or faulty than the group can take"
                : "the group can take " + spare + (spare == 1 ? " more failure" : " more failures");
    }

    /** After an empty line, or nothing if there is only the heading. */
    private static Stream<String> table(List<List<String>> rows) {
        List<List<String>> shown = rows.stream()
                .map(row -> row.stream().map(Printable::of).toList())
                .toList();
        int[] widths = IntStream.range(0, shown.get(0).size())
                .map(column -> shown.stream()
                        .mapToInt(row -> row.get(column).length())
                        .max()
                        .orElseThrow())
                .toArray();
        return rows.size() == 1
                ? Stream.empty()
                : Stream.concat(
                        Stream.of(""),
                        shown.stream()
                                .map(row -> IntStream.range(0, widths.length)
                                        .mapToObj(column -> Strings.padEnd(row.get(column), widths[column], ' '))
                                        .collect(Collectors.joining("  "))
                                        .stripTrailing()));
    }

    private static <T> JsonArray array(List<T> items, BiConsumer<T, JsonObject> filler) {
        JsonArray array = new JsonArray();
        for (T item : items) {
            JsonObject json = new JsonObject();
            filler.accept(item, json);
            array.add(json);
        }
        return array;
    }

    private static Optional<Double> millis(PeerReport peer) {
        return peer.roundTrip().map(time -> time.toNanos() / 1e6);
    }

    private static Optional<Double> fastShare(ChannelReport channel) {
        return Optional.of(channel.fastSlots() + channel.slowSlots())
                .filter(slots -> slots > 0)
                .map(slots -> (double) channel.fastSlots() / slots);
    }

    @FormatMethod
    private static String format(String pattern, Object... values) {
        return String.format(Locale.ROOT, pattern, values);
    }
}
