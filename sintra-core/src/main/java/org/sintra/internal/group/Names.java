package org.sintra.internal.group;

import static com.google.common.base.Preconditions.checkArgument;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.CharMatcher;
import java.text.Normalizer;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.sintra.internal.text.Printable;

/**
 * The rules for names. Each method returns the normal form of a name, or throws an {@link IllegalArgumentException}
 * whose message completes a sentence about it.
 */
public final class Names {
    /** Fits a line of output, and a file name on every file system even when that decomposes the accents. */
    static final int MAX_BYTES = 64;

    private static final Pattern NOT_IN_A_PARTY_NAME = Pattern.compile("[^\\p{L}\\p{M}\\p{Nd} ._-]");

    /** What is invisible or would be escaped, except for the joiners that emoji and some scripts need. */
    private static final Pattern NOT_IN_A_GROUP_NAME =
            Pattern.compile("[\\p{Cc}\\p{Cf}\\p{Cs}\\p{Zl}\\p{Zp}\\\\&&[^\\x{200C}\\x{200D}]]");

    private static final Pattern WINDOWS_DEVICE = Pattern.compile("(con|prn|aux|nul|com\\d|lpt\\d) *(\\..*)?");

    private Names() {}

    static String group(String text) {
        return normal(text, NOT_IN_A_GROUP_NAME, "use visible characters other than the backslash");
    }

    /** A party's name is also its folder's, on whatever system the folder is copied to. */
    public static String party(String text) {
        String name = normal(text, NOT_IN_A_PARTY_NAME, "use letters, digits, spaces, \"-\", \"_\" and \".\"");
        checkArgument(Character.isLetterOrDigit(name.codePointAt(0)), "must start with a letter or a digit");
        checkArgument(!name.endsWith("."), "must not end with a dot, which Windows drops from a folder's name");
        checkArgument(!folded(name).equals("public"), "is taken by the folder of public keys");
        checkArgument(!WINDOWS_DEVICE.matcher(folded(name)).matches(), "cannot be a folder's name on Windows");
        return name;
    }

    /** A client's name is its folder's too. This one's message is a whole sentence. */
    public static String client(String text) {
        try {
            return party(text);
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException("the client's name " + Printable.quoted(text) + " " + e.getMessage(), e);
        }
    }

    /** Equal for names that some file system takes for the same. */
    public static String folded(String name) {
        // Down, up and down again, because "ẞ" becomes "ß" and only that becomes "SS".
        String cased = Normalizer.normalize(name, Normalizer.Form.NFKC)
                .toLowerCase(Locale.ROOT)
                .toUpperCase(Locale.ROOT)
                .toLowerCase(Locale.ROOT);
        return Normalizer.normalize(cased, Normalizer.Form.NFKC);
    }

    private static String normal(String text, Pattern forbidden, String advice) {
        String name = Normalizer.normalize(CharMatcher.whitespace().trimFrom(text), Normalizer.Form.NFC);
        checkArgument(!name.isEmpty(), "is empty");
        checkArgument(name.getBytes(UTF_8).length <= MAX_BYTES, "is longer than %s bytes", MAX_BYTES);
        Matcher found = forbidden.matcher(name);
        if (found.find()) {
            throw new IllegalArgumentException(
                    "contains " + Advice.describe(name.codePointAt(found.start())) + "; " + advice);
        }
        return name;
    }
}
