package org.sintra.internal.journal;

import static com.google.common.base.Preconditions.checkArgument;

import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.util.HashSet;
import java.util.List;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/** A disk on the heap, which lasts as long as the process. */
public final class MemoryDisk implements Disk {
    private final NavigableMap<String, MemoryFile> files = new TreeMap<>();
    private final Set<String> folders = new HashSet<>();

    public MemoryDisk() {}

    @Override
    public synchronized OpenFile open(String path, Mode mode) throws IOException {
        if (mode == Mode.CREATE) {
            files.put(path, new MemoryFile());
        }
        return file(path);
    }

    @Override
    public synchronized boolean exists(String path) {
        return files.containsKey(path) || folders.contains(path);
    }

    @Override
    public synchronized List<String> list(String folder) {
        String prefix = folder.isEmpty() ? "" : folder + "/";
        return Stream.concat(
                        files.subMap(prefix, prefix + Character.MAX_VALUE).keySet().stream(),
                        folder.isEmpty() ? folders.stream() : Stream.empty())
                .map(path -> path.substring(prefix.length()))
                .filter(name -> !name.contains("/"))
                .toList();
    }

    @Override
    public synchronized void createFolder(String folder) {
        checkArgument(!folder.contains("/"), "folders do not nest: %s", folder);
        folders.add(folder);
    }

    @Override
    public synchronized void rename(String from, String to) throws IOException {
        if (folders.remove(from)) {
            folders.add(to);
            for (String name : list(from)) {
                rename(from + "/" + name, to + "/" + name);
            }
        } else {
            files.put(to, file(from));
            files.remove(from);
        }
    }

    @Override
    public synchronized void delete(String path) {
        files.remove(path);
    }

    @Override
    public void syncFolder(String folder) {}

    private MemoryFile file(String path) throws NoSuchFileException {
        MemoryFile file = files.get(path);
        if (file == null) {
            throw new NoSuchFileException(path);
        }
        return file;
    }
}
