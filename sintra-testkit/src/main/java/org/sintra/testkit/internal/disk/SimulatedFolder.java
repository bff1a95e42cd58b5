package org.sintra.testkit.internal.disk;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A folder, any of whose unsynced changes a crash may undo, whatever their order. */
final class SimulatedFolder implements Inode {
    private final Map<String, Inode> visible = new TreeMap<>();
    private final Map<String, Inode> durable = new TreeMap<>();
    private final List<Consumer<Map<String, Inode>>> unsynced = new ArrayList<>();

    @Nullable
    Inode get(String name) {
        return visible.get(name);
    }

    List<String> names() {
        return List.copyOf(visible.keySet());
    }

    void put(String name, Inode inode) {
        change(entries -> entries.put(name, inode));
    }

    void remove(String name) {
        change(entries -> entries.remove(name));
    }

    void rename(String from, String to, Inode inode) {
        change(entries -> {
            entries.remove(from);
            entries.put(to, inode);
        });
    }

    void sync() {
        unsynced.forEach(change -> change.accept(durable));
        unsynced.clear();
    }

    @Override
    public long usedBytes() {
        return visible.values().stream().mapToLong(Inode::usedBytes).sum();
    }

    @Override
    public void crash(Random random) {
        unsynced.removeIf(unused -> random.nextBoolean());
        sync();
        visible.clear();
        visible.putAll(durable);
        visible.values().forEach(inode -> inode.crash(random));
    }

    private void change(Consumer<Map<String, Inode>> change) {
        change.accept(visible);
        unsynced.add(change);
    }
}
