package org.sintra.internal.group;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.base.CharMatcher;
import com.google.common.net.HostAndPort;
import com.google.common.net.InetAddresses;
import com.google.common.primitives.Ints;
import java.net.IDN;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Brings {@code HOST:PORT} into a normal form, without a DNS look-up. A bad address gets an
 * {@link IllegalArgumentException} whose message completes a sentence about it.
 */
public final class Addresses {
    private static final int MAX_PORT = 65_535;
    private static final int MAX_HOST_CHARS = 254;

    private static final Map<String, String> LOOPBACK_BY_WILDCARD = Map.of("0.0.0.0", "127.0.0.1", "::", "::1");
    private static final Pattern HOST_AND_PORT = Pattern.compile("(\\[[^\\]]*]|[^:\\[\\]]*)\\h*(?::([^:]*))?");
    private static final Pattern HOST_NAME = Pattern.compile("\\w[\\w-]*(\\.\\w[\\w-]*)*\\.?");

    /** Resolvers disagree on the likes of 127.1 and 010.0.0.1, so these are not host names. */
    private static final Pattern ENDS_IN_A_NUMBER = Pattern.compile("(.*\\.)?(\\d+|0x\\p{XDigit}+)\\.?");

    private Addresses() {}

    /** An address to connect to. */
    public static HostAndPort reachable(String text) {
        HostAndPort address = bindable(text);
        checkArgument(
                !LOOPBACK_BY_WILDCARD.containsKey(address.getHost()),
                "names no host that others can reach; give the host's own name or address");
        return address;
    }

    /** An address to listen on. */
    public static HostAndPort bindable(String text) {
        Matcher parts = HOST_AND_PORT.matcher(trim(text));
        checkArgument(
                parts.matches() && !text.contains("/"),
                "is not HOST:PORT, as in \"example.org:7101\" or \"[2001:db8::1]:7101\"");
        String port = parts.group(2);
        return HostAndPort.fromParts(host(trim(parts.group(1))), port(port == null ? "" : trim(port)));
    }

    /** Where a caller on the same host reaches a socket that listens there. */
    public static HostAndPort fromSameHost(HostAndPort listen) {
        return HostAndPort.fromParts(
                LOOPBACK_BY_WILDCARD.getOrDefault(listen.getHost(), listen.getHost()), listen.getPort());
    }

    /** Equal for addresses that are known to lead to the same socket. */
    public static HostAndPort folded(HostAndPort address) {
        String host = CharMatcher.is('.').trimTrailingFrom(address.getHost());
        return HostAndPort.fromParts(host.equals("localhost") ? "127.0.0.1" : host, address.getPort());
    }

    private static String host(String text) {
        checkArgument(!text.isEmpty(), "has no host");
        checkArgument(text.length() <= MAX_HOST_CHARS, "has a host name that is too long");
        checkArgument(!text.contains("%"), "has an IPv6 zone, which means something on one machine only");
        boolean isBracketed = text.startsWith("[");
        String literal = isBracketed ? trim(text.substring(1, text.length() - 1)) : text;
        if (InetAddresses.isInetAddress(literal)) {
            return InetAddresses.toAddrString(InetAddresses.forString(literal));
        }
        checkArgument(!isBracketed, "has no valid IPv6 address in its brackets");
        return hostName(text);
    }

    private static String hostName(String text) {
        String name;
        try {
            name = IDN.toASCII(text).toLowerCase(Locale.ROOT);
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException("has no valid host name", e);
        }
        checkArgument(name.length() <= MAX_HOST_CHARS && HOST_NAME.matcher(name).matches(), "has no valid host name");
        checkArgument(
                !ENDS_IN_A_NUMBER.matcher(name).matches(),
                "has no valid IPv4 address: four numbers from 0 to 255, without leading zeros");
        return name;
    }

    private static int port(String text) {
        checkArgument(!text.isEmpty(), "has no port");
        Integer port = Ints.tryParse(text);
        if (port == null || port < 1 || port > MAX_PORT) {
            throw new IllegalArgumentException("has a bad port: a port is a number from 1 to " + MAX_PORT);
        }
        return port;
    }

    private static String trim(String text) {
        return CharMatcher.whitespace().trimFrom(text);
    }
}
