package org.sintra.service.internal.driver;

import java.util.Optional;
import java.util.function.Predicate;
import org.sintra.internal.wire.Bytes;
import org.sintra.service.internal.protocol.Ask;
import org.sintra.service.internal.protocol.Key;
import org.sintra.service.internal.replica.Caller;
import org.sintra.service.internal.replica.Reception;
import org.sintra.service.internal.site.Passes;
import org.sintra.service.internal.tls.Tenant;

/** Carries what happens on a replica's connections over to its thread. */
record Entrance(ReplicaThread thread, Reception reception, Predicate<Key> isAdmitted, Optional<Passes> passes)
        implements Tenant {
    @Override
    public boolean admits(Key key) {
        return isAdmitted.test(key);
    }

    @Override
    public boolean takesEnvoys() {
        return passes.isPresent();
    }

    @Override
    public boolean honours(Key key, Bytes pass) {
        return passes.filter(each -> each.honours(key, pass)).isPresent();
    }

    @Override
    public void onConnected(Caller caller) {
        thread.post(() -> reception.onConnected(caller));
    }

    @Override
    public void onAsk(Caller caller, Ask ask) {
        thread.post(() -> reception.onAsk(caller, ask));
    }

    @Override
    public void onWritable(Caller caller) {
        thread.post(() -> reception.onWritable(caller));
    }

    @Override
    public void onDisconnected(Caller caller, Runnable whenForgotten) {
        thread.post(() -> {
            reception.onDisconnected(caller);
            whenForgotten.run();
        });
    }
}
