package org.sintra.internal.node;

import com.google.common.net.HostAndPort;
import io.netty.channel.EventLoop;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.sintra.internal.epoch.Inquiry;
import org.sintra.internal.epoch.News;
import org.sintra.internal.keys.PublicGroup;
import org.sintra.internal.keys.PublicKeys;
import org.sintra.internal.link.Letters;
import org.sintra.internal.wire.Decoder;

/** Follows a group's lineage for somebody who is no party. It is used on its event loop alone, and calls its listener there. */
@SuppressWarnings("FutureReturnValueIgnored") // A call that fails brings no news.
public final class Follower {
    private final EventLoop loop;
    private final Consumer<PublicGroup> listener;
    private final Set<HostAndPort> asked = new HashSet<>();
    private PublicGroup group;

    public Follower(EventLoop loop, PublicGroup group, Consumer<PublicGroup> listener) {
        this.loop = loop;
        this.group = group;
        this.listener = listener;
    }

    public PublicGroup group() {
        return group;
    }

    /** Asks for as long as there is news, unless it is asking there already. The future tells whether anyone has answered. */
    public CompletableFuture<Boolean> ask(HostAndPort address) {
        if (!asked.add(address)) {
            return CompletableFuture.completedFuture(false);
        }
        return Letters.send(loop, address, Inquiry.of(group.keys()).encode()).thenCompose(reply -> {
            asked.remove(address);
            Optional<News> news = reply.flatMap(bytes -> Decoder.attempt(bytes, News::read));
            Optional<PublicKeys> later = news.flatMap(answer -> answer.addTo(group.keys()));
            if (later.isEmpty()) {
                return CompletableFuture.completedFuture(news.isPresent());
            }
            group = new PublicGroup(group.spec(), later.get());
            listener.accept(group);
            return ask(address).thenApply(unused -> true);
        });
    }
}
