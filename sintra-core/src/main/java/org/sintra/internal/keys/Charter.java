package org.sintra.internal.keys;

import com.google.common.collect.ImmutableMap;
import java.util.List;
import java.util.Map;
import org.sintra.crypto.VerifyingKey;
import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.Decoder;
import org.sintra.internal.wire.Encoder;
import org.sintra.internal.wire.Hash;
import org.sintra.internal.wire.Limits;
import org.sintra.internal.wire.MalformedException;

/**
 * What the dealer has fixed for good, beside the threshold keys.
 *
 * @param clients those that the dealer knew, by name
 */
public record Charter(String name, ImmutableMap<String, VerifyingKey> clients) {
    private static final String DOMAIN = "SINTRA-V01-Charter";

    static Charter read(Decoder in) throws MalformedException {
        String name = in.text(KeyFile.MAX_BYTES);
        List<Map.Entry<String, VerifyingKey>> clients = in.list(
                0,
                Limits.MAX_CLIENTS,
                each -> Map.entry(each.text(KeyFile.MAX_BYTES), KeyParser.read(each, VerifyingKey::decode)));
        try {
            return new Charter(name, ImmutableMap.copyOf(clients));
        } catch (IllegalArgumentException repeated) {
            throw new MalformedException("two clients have one name");
        }
    }

    Encoder write(Encoder out) {
        return out.text(name)
                .list(
                        clients.entrySet().asList(),
                        (client, each) -> each.text(client.getKey())
                                .bytes(Bytes.wrap(client.getValue().encode())));
    }

    Hash hash() {
        return Hash.of(write(new Encoder().text(DOMAIN)).toBytes());
    }
}
