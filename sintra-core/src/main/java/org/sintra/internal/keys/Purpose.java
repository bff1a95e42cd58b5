package org.sintra.internal.keys;

import org.sintra.internal.machine.Statement;
import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.Encoder;
import org.sintra.internal.wire.Hash;

/** What a statement is digested for. Each has its own domain tag, so no digest serves two of them. */
enum Purpose {
    HASH("SINTRA-V01-Hash"),
    SIGNATURE("SINTRA-V01-Signature"),
    SHARE("SINTRA-V01-Share"),
    COIN("SINTRA-V01-Coin");

    private final String domain;

    Purpose(String domain) {
        this.domain = domain;
    }

    Hash digest(Hash group, long epoch, Statement statement) {
        Bytes prefix = new Encoder().text(domain).hash(group).number(epoch).toBytes();
        return Hash.of(prefix, statement.header(), statement.value());
    }
}
