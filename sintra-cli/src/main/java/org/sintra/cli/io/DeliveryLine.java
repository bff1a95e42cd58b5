package org.sintra.cli.io;

import com.google.common.base.Splitter;
import com.google.common.primitives.Longs;
import java.util.List;
import java.util.Optional;

/**
 * A delivery as {@code sintra pipe} prints it.
 *
 * @param text the payload, already escaped
 */
public record DeliveryLine(long position, String sender, String text) {
    public static Optional<DeliveryLine> parse(String line) {
        List<String> fields = Splitter.on('\t').splitToList(line);
        return Optional.ofNullable(fields.size() == 3 ? Longs.tryParse(fields.get(0)) : null)
                .map(position -> new DeliveryLine(position, fields.get(1), fields.get(2)));
    }

    public String format() {
        return position + "\t" + sender + "\t" + text;
    }
}
