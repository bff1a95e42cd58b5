package org.sintra.testkit.codec;

import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.Optional;
import java.util.Set;

/**
 * What kind of value this is.
 *
 * @param choices its enum constants and variants of sealed types, which bytes name only by a number
 * @param traits the choices, and which flags are set and which optional parts are there
 */
record Outline(Set<String> choices, Set<String> traits) {
    static Outline of(Object value) {
        Outline outline = new Outline(new LinkedHashSet<>(), new LinkedHashSet<>());
        outline.visit("", value);
        return outline;
    }

    private void visit(String place, Object value) {
        if (value instanceof Enum<?> constant) {
            choose(constant.name());
        } else if (value instanceof Boolean flag) {
            traits.add(place + "=" + flag);
        } else if (value instanceof Optional<?> part) {
            traits.add(place + "?" + part.isPresent());
            part.ifPresent(present -> visit(place, present));
        } else if (value instanceof Iterable<?> items) {
            traits.add(place + "?" + items.iterator().hasNext());
            items.forEach(item -> visit(place, item));
        } else if (value instanceof Record) {
            Class<?> type = value.getClass();
            if (Arrays.stream(type.getInterfaces()).anyMatch(Class::isSealed)) {
                choose(type.getSimpleName());
            }
            for (RecordComponent component : type.getRecordComponents()) {
                visit(type.getName() + "." + component.getName(), call(component.getAccessor(), value));
            }
        }
    }

    private void choose(String name) {
        choices.add(name);
        traits.add(name);
    }

    private static Object call(Method accessor, Object value) {
        try {
            accessor.setAccessible(true);
            return accessor.invoke(value);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError(e.getMessage(), e);
        }
    }
}
