package org.sintra.service;

import static com.google.common.base.Preconditions.checkArgument;

import java.util.HexFormat;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.sintra.internal.text.Printable;
import org.sintra.internal.wire.Bytes;
import org.sintra.service.internal.client.Stub;
import org.sintra.service.internal.protocol.Realm;
import org.sintra.service.internal.protocol.SessionId;

/**
 * Names one command, so that it is applied once however often it is sent, by whichever process that has the client's key.
 * Store its {@linkplain #toString text} before sending the command. After a crash or an {@link OutcomeUnknownException}, send the
 * command again with the ticket: the result is that of its one application.
 *
 * <p>A service remembers the latest 1,024 tickets and {@link Client} objects of each client, or fewer if all clients' results together come to over 32 MiB. With an older ticket nothing is
 * applied, and the outcome stays unknown. A ticket is immutable.
 */
public final class Ticket {
    private static final Pattern FORMAT = Pattern.compile("1-(\\p{XDigit}{8})-(\\p{XDigit}{32})-(\\d{1,18})");
    private static final HexFormat HEX = HexFormat.of();

    /** The start of the service's name, since a position means nothing to another. */
    private final String service;

    private final Stub stub;

    Ticket(Realm realm, Stub stub) {
        this(tagOf(realm), stub);
    }

    private Ticket(String service, Stub stub) {
        this.service = service;
        this.stub = stub;
    }

    /** Reads what {@link #toString} gave, and refuses all else with an {@link IllegalArgumentException}. */
    public static Ticket parse(String text) {
        Matcher parts = FORMAT.matcher(text.strip().toLowerCase(Locale.ROOT));
        checkArgument(parts.matches(), "%s is no ticket", Printable.quoted(text));
        return new Ticket(
                parts.group(1),
                new Stub(new SessionId(Bytes.wrap(HEX.parseHex(parts.group(2)))), Long.parseLong(parts.group(3))));
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Ticket that && service.equals(that.service) && stub.equals(that.stub);
    }

    @Override
    public int hashCode() {
        return stub.hashCode();
    }

    /** At most 62 characters of ASCII, which hold no secret. */
    @Override
    public String toString() {
        return "1-" + service + "-" + HEX.formatHex(stub.session().bytes().unwrap()) + "-" + stub.seen();
    }

    Stub stubFor(Realm realm) {
        checkArgument(service.equals(tagOf(realm)), "the ticket is not one of the %s", realm);
        return stub;
    }

    private static String tagOf(Realm realm) {
        return HEX.formatHex(realm.name().bytes().unwrap(), 0, 4);
    }
}
