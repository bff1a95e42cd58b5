package org.sintra.cli.io;

import java.time.Duration;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Option;
import picocli.CommandLine.TypeConversionException;

/** How long a command waits for servers. */
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
public final class TimeoutOption {
    @Option(
            names = "--timeout",
            paramLabel = "SECONDS",
            defaultValue = "30",
            converter = Seconds.class,
            description =
                    "How long to wait for an answer, also from servers that are not up yet (default: ${DEFAULT-VALUE}).")
    private Duration timeout;

    public Duration get() {
        return timeout;
    }

    static final class Seconds implements ITypeConverter<Duration> {
        private static final Pattern FORMAT = Pattern.compile("(\\d{1,9}(?:\\.\\d{1,3})?) ?s?");

        @Override
        public Duration convert(String text) {
            Matcher number = FORMAT.matcher(text);
            Duration time = number.matches() ? Duration.parse("PT" + number.group(1) + "S") : Duration.ZERO;
            if (time.isZero()) {
                throw new TypeConversionException("'" + text + "' is no number of seconds above 0, such as 30 or 2.5");
            }
            return time;
        }
    }
}
