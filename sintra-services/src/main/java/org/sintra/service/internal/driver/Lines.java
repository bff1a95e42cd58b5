package org.sintra.service.internal.driver;

import io.netty.channel.EventLoop;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.sintra.internal.keys.ClientKeys;
import org.sintra.internal.keys.PublicGroup;
import org.sintra.internal.node.Follower;
import org.sintra.internal.tls.Credentials;
import org.sintra.service.internal.protocol.Answer;
import org.sintra.service.internal.protocol.Realm;
import org.sintra.service.internal.tls.Dialer;

/**
 * A client's connections to one service's replicas, in whichever epoch its group is. When a connection fails it asks that party for
 * later epochs, and calls the parties of the latest. It is used on its event loop alone.
 */
@SuppressWarnings("FutureReturnValueIgnored") // The follower reports what it learns.
final class Lines implements Dialer.Listener {
    private final EventLoop loop;
    private final Realm realm;
    private final Credentials credentials;
    private final Dialer.Listener listener;
    private final Consumer<PublicGroup> whenFollowed;
    private final Follower follower;
    private Dialer dialer;
    private boolean isClosed;

    /** {@code whenFollowed} runs once the realm has been renewed, and all the connections are gone. */
    Lines(EventLoop loop, Realm realm, ClientKeys keys, Dialer.Listener listener, Consumer<PublicGroup> whenFollowed) {
        this.loop = loop;
        this.realm = realm;
        this.credentials = new Credentials(keys.key());
        this.listener = listener;
        this.whenFollowed = whenFollowed;
        this.follower = new Follower(loop, realm.group(), this::onFollowed);
        this.dialer = new Dialer(loop, realm, this);
    }

    void start() {
        dialer.start(credentials, IntStream.range(0, realm.parties()));
    }

    Dialer dialer() {
        return dialer;
    }

    void close() {
        isClosed = true;
        dialer.close();
    }

    @Override
    public void onAnswer(int party, Answer answer) {
        if (!realm.group().keys().isComplete()) {
            follower.ask(realm.sources().get(party).address());
        }
        listener.onAnswer(party, answer);
    }

    @Override
    public void onUnlinked(int party, String why) {
        follower.ask(realm.sources().get(party).address());
        listener.onUnlinked(party, why);
    }

    private void onFollowed(PublicGroup later) {
        if (!isClosed) {
            dialer.close();
            realm.renew(later);
            dialer = new Dialer(loop, realm, this);
            whenFollowed.accept(later);
            start();
        }
    }
}
