package org.sintra.internal.binary;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.sintra.internal.machine.Context;
import org.sintra.internal.machine.Keyring;
import org.sintra.internal.machine.PartySet;
import org.sintra.internal.machine.Scope;
import org.sintra.internal.machine.Statement;
import org.sintra.internal.machine.Verifier;
import org.sintra.internal.wire.Bytes;

/** Tosses one threshold coin. Nobody can tell its value before n−t parties have released their shares. */
public final class CoinToss {
    private final Context<?> context;
    private final Statement name;
    private final Runnable whenKnown;

    private final Map<Integer, Bytes> unchecked = new LinkedHashMap<>();
    private final List<Bytes> checked = new ArrayList<>();
    private PartySet heard = PartySet.EMPTY;
    private boolean isWorking;
    private Optional<Bytes> value = Optional.empty();

    public CoinToss(Context<?> context, long number, Runnable whenKnown) {
        this.context = context;
        this.name = nameOf(context.scope(), number);
        this.whenKnown = whenKnown;
    }

    public static Statement nameOf(Scope scope, long number) {
        return new Statement(scope, Statement.Kind.COIN, number, Bytes.EMPTY);
    }

    /** Makes this party's share, which the caller sends to all. */
    public void release(Consumer<Bytes> withShare) {
        Keyring keyring = context.keyring();
        context.offload(() -> keyring.releaseCoinShare(name), withShare);
    }

    public void addShare(int from, Bytes share) {
        if (heard.contains(from)) {
            return;
        }
        heard = heard.with(from);
        if (from == context.self()) {
            checked.add(share);
        } else {
            unchecked.put(from, share);
        }
        proceed();
    }

    public Optional<Bytes> value() {
        return value;
    }

    /** Checks no more shares than the coin needs, and none before there are enough. */
    private void proceed() {
        int needed = name.kind().threshold(context.quorums());
        if (isWorking || checked.size() + unchecked.size() < needed) {
            return;
        }
        isWorking = true;
        if (checked.size() >= needed) {
            assemble(List.copyOf(checked.subList(0, needed)));
        } else {
            check(unchecked.keySet().iterator().next());
        }
    }

    private void check(int party) {
        Verifier verifier = context.verifier();
        Bytes share = requireNonNull(unchecked.remove(party));
        context.offload(() -> verifier.verifyCoinShare(party, name, share), isValid -> {
            if (isValid) {
                checked.add(share);
            } else {
                context.fault(party, "released a bad coin share");
            }
            isWorking = false;
            proceed();
        });
    }

    private void assemble(List<Bytes> shares) {
        Verifier verifier = context.verifier();
        context.offload(() -> verifier.assembleCoin(name, shares), coin -> {
            value = Optional.of(coin);
            whenKnown.run();
        });
    }
}
