package org.sintra.testkit.internal.service;

import java.util.function.Consumer;
import org.sintra.service.internal.protocol.Answer;
import org.sintra.service.internal.protocol.Ask;
import org.sintra.service.internal.protocol.Key;
import org.sintra.service.internal.protocol.Refusal;
import org.sintra.service.internal.replica.Caller;

/** A connection to a replica that drops every answer, and notices only that it is refused. */
public final class DeafCaller implements Caller {
    private final Key key;
    private final boolean isEnvoy;
    private final Consumer<Refusal> whenRefused;

    public DeafCaller(Key key, boolean isEnvoy, Consumer<Refusal> whenRefused) {
        this.key = key;
        this.isEnvoy = isEnvoy;
        this.whenRefused = whenRefused;
    }

    @Override
    public Key key() {
        return key;
    }

    @Override
    public boolean isEnvoy() {
        return isEnvoy;
    }

    @Override
    public boolean isWritable() {
        return true;
    }

    @Override
    public void send(Answer answer) {}

    @Override
    public void release(Ask ask) {}

    @Override
    public void refuse(Refusal why) {
        whenRefused.accept(why);
    }
}
