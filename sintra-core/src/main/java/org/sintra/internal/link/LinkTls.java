package org.sintra.internal.link;

import com.google.common.base.Suppliers;
import io.netty.handler.ssl.SslHandler;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.sintra.crypto.SigningKey;
import org.sintra.crypto.VerifyingKey;
import org.sintra.internal.tls.Credentials;
import org.sintra.internal.tls.Tls;
import org.sintra.internal.wire.Bytes;

/** Encrypts a party's links. TLS starts behind the link's own handshake, so a stranger causes none of its work, and no setting can be bargained down. */
public final class LinkTls {
    private final Supplier<Credentials> own;
    private final List<VerifyingKey> parties;
    private final Map<Integer, Tls> byPeer = new HashMap<>();

    public LinkTls(SigningKey key, List<VerifyingKey> parties) {
        this.own = Suppliers.memoize(() -> new Credentials(key));
        this.parties = parties;
    }

    SslHandler handlerFor(int peer, boolean isCaller) {
        Tls tls = byPeer.computeIfAbsent(
                peer, unused -> new Tls(own.get(), Bytes.wrap(parties.get(peer).encode())::equals));
        SslHandler handler = new SslHandler(tls.newEngine(isCaller));
        // A party that closes must not wait for a peer that has stopped reading.
        handler.setCloseNotifyFlushTimeoutMillis(1);
        // The link's keep-alives watch the handshake.
        handler.setHandshakeTimeoutMillis(0);
        return handler;
    }
}
