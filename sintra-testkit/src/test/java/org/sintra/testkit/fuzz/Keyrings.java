package org.sintra.testkit.fuzz;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import com.google.common.collect.HashMultimap;
import com.google.common.collect.Multimap;
import com.google.common.reflect.Reflection;
import java.util.List;
import org.sintra.internal.keys.KeyCodecs;
import org.sintra.internal.machine.Keyring;
import org.sintra.internal.machine.Statement;
import org.sintra.internal.machine.Verifier;

/** The real keys of a {@link Bench}. Their answers are remembered, since most inputs repeat most of the work. */
final class Keyrings {
    private final List<Keyring> keyrings = KeyCodecs.members(Bench.PARTIES).stream()
            .map(member -> remembering(Keyring.class, member.keyring()))
            .toList();

    Keyring hostile() {
        return keyrings.get(Bench.HOSTILE);
    }

    /**
     * Each party's keyring for one run. Seeds hold certificates from other runs under the same keys, which no attacker
     * would have, so a certificate passes only if the honest parties have signed for it in this one.
     */
    List<Keyring> forOneRun() {
        Multimap<Object, Integer> honestSigners = HashMultimap.create();
        Verifier real = hostile().verifier();
        Verifier verifier = Reflection.newProxy(
                Verifier.class,
                (proxy, method, arguments) -> method.getName().equals("verifyCertificate")
                                && arguments[0] instanceof Statement statement
                                && honestSigners.get(statement).size() + 1
                                        < statement.kind().threshold(real.quorums())
                        ? false
                        : method.invoke(real, arguments));
        return keyrings.stream()
                .map(keyring -> Reflection.newProxy(Keyring.class, (proxy, method, arguments) -> {
                    if (method.getName().equals("signShare") && keyring.self() != Bench.HOSTILE) {
                        honestSigners.put(arguments[0], keyring.self());
                    }
                    return method.getName().equals("verifier") ? verifier : method.invoke(keyring, arguments);
                }))
                .toList();
    }

    private static <T> T remembering(Class<T> type, T real) {
        Cache<List<Object>, Object> answers =
                CacheBuilder.newBuilder().maximumSize(20_000).build();
        return Reflection.newProxy(
                type,
                (proxy, method, arguments) ->
                        answers.get(List.of(method, arguments == null ? List.of() : List.of(arguments)), () -> {
                            Object answer = method.invoke(real, arguments);
                            return answer instanceof Verifier verifier ? remembering(Verifier.class, verifier) : answer;
                        }));
    }
}
