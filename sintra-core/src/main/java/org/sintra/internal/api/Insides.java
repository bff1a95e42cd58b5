package org.sintra.internal.api;

import static java.util.Objects.requireNonNull;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;

/** Lets the library's other modules reach what an object of the API keeps from applications. */
public final class Insides {
    private static final Map<Class<?>, Function<Object, ?>> DOORS = new ConcurrentHashMap<>();

    private Insides() {}

    /** For the static initializer of the API's class, which has run before there is an object of it. */
    public static <A, I> void register(Class<A> api, Class<I> inside, Function<A, I> door) {
        DOORS.put(inside, object -> door.apply(api.cast(object)));
    }

    public static <I> I of(Object api, Class<I> inside) {
        requireNonNull(api);
        return inside.cast(requireNonNull(DOORS.get(inside)).apply(api));
    }
}
