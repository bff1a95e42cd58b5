package org.sintra.internal.group;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.collect.ImmutableList;
import com.google.common.math.LongMath;
import com.google.common.primitives.Longs;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Numbers of bytes as people write them. Only the binary units are read: people disagree on what "MB" and "M" mean. */
final class Sizes {
    /** Each is 1024 of the one before. */
    private static final ImmutableList<String> UNITS = ImmutableList.of("B", "KiB", "MiB", "GiB", "TiB");

    private static final Pattern NUMBER_AND_UNIT = Pattern.compile("\\h*(\\d+)\\h*(\\p{Alpha}*)\\h*");

    private Sizes() {}

    /** Refuses a bad size with a message that completes a sentence about it. A huge one is read as the largest long. */
    static long parse(String text) {
        Matcher parts = NUMBER_AND_UNIT.matcher(text);
        checkArgument(parts.matches(), "is not a whole number with a unit, as in \"64 MiB\"");
        int unit = UNITS.indexOf(parts.group(2));
        checkArgument(unit >= 0, "has no clear unit; use one of %s", String.join(", ", UNITS));
        Long number = Longs.tryParse(parts.group(1));
        return number == null ? Long.MAX_VALUE : LongMath.saturatedMultiply(number, bytesIn(unit));
    }

    /** In the largest unit that leaves a whole number. */
    static String format(long bytes) {
        int unit = UNITS.size() - 1;
        while (bytes % bytesIn(unit) != 0) {
            unit--;
        }
        return bytes / bytesIn(unit) + " " + UNITS.get(unit);
    }

    private static long bytesIn(int unit) {
        return LongMath.pow(1024, unit);
    }
}
