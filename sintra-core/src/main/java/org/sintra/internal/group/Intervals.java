package org.sintra.internal.group;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableMap;
import java.time.Duration;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Lengths of time as a group file writes them, such as {@code "12h"}. */
final class Intervals {
    private static final Pattern FORMAT = Pattern.compile("(\\d{1,9})\\s*([dhms])");
    private static final Duration LONGEST = Duration.ofDays(3650);
    private static final ImmutableMap<String, Duration> UNITS = ImmutableMap.of(
            "d", Duration.ofDays(1), "h", Duration.ofHours(1), "m", Duration.ofMinutes(1), "s", Duration.ofSeconds(1));

    private Intervals() {}

    /** The message of the {@link IllegalArgumentException} goes on from the text. */
    static Duration parse(String text) {
        Matcher parts = FORMAT.matcher(text.strip().toLowerCase(Locale.ROOT));
        checkArgument(parts.matches(), "is no length of time; write a whole number and s, m, h or d, as in \"12h\"");
        Duration interval = requireNonNull(UNITS.get(parts.group(2))).multipliedBy(Long.parseLong(parts.group(1)));
        checkArgument(
                !interval.isZero() && interval.compareTo(LONGEST) <= 0,
                "must be from \"1s\" to \"%s\"",
                format(LONGEST));
        return interval;
    }

    static String format(Duration interval) {
        return UNITS.entrySet().stream()
                .filter(unit -> interval.toSeconds() % unit.getValue().toSeconds() == 0)
                .map(unit -> interval.dividedBy(unit.getValue()) + unit.getKey())
                .findFirst()
                .orElseThrow();
    }
}
