package org.sintra.internal.group;

import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import org.sintra.internal.text.Printable;

/** Who has each of the values that no two entries of a list may share. */
public final class Owners {
    private final String kind;
    private final Map<Object, String> names = new HashMap<>();

    /** The kind is what an entry is called, such as "site". */
    public Owners(String kind) {
        this.kind = kind;
    }

    /** Gives a value to the entry of this name. If an earlier one has it, the complaint is at the key and begins with {@code what}. */
    public void claim(Object value, String name, Section section, String key, String what) throws IOException {
        String owner = names.putIfAbsent(value, name);
        if (owner != null) {
            throw section.error(key, what + " repeats that of the " + kind + " " + Printable.quoted(owner));
        }
    }
}
