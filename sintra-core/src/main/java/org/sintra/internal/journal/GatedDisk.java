package org.sintra.internal.journal;

import java.io.IOException;
import java.util.List;
import org.sintra.internal.journal.Disk.Mode;
import org.sintra.internal.journal.Disk.OpenFile;

/** A journal's disk, for files that are not logs. Nothing more is done on it once the journal has closed. */
record GatedDisk(Disk disk, Gate gate) implements Disk {
    @FunctionalInterface
    private interface Action {
        void run() throws IOException;
    }

    @Override
    public OpenFile open(String path, Mode mode) throws IOException {
        OpenFile file = gate.pass(() -> disk.open(path, mode));
        return new OpenFile() {
            @Override
            public long size() throws IOException {
                return file.size();
            }

            @Override
            public byte[] read(long offset, int length) throws IOException {
                return gate.pass(() -> file.read(offset, length));
            }

            @Override
            public void write(long offset, byte[] bytes) throws IOException {
                pass(() -> file.write(offset, bytes));
            }

            @Override
            public void preallocate(long offset, int length) throws IOException {
                pass(() -> file.preallocate(offset, length));
            }

            @Override
            public void truncate(long size) throws IOException {
                pass(() -> file.truncate(size));
            }

            @Override
            public void sync() throws IOException {
                pass(file::sync);
            }

            @Override
            public void close() throws IOException {
                file.close();
            }
        };
    }

    @Override
    public boolean exists(String path) throws IOException {
        return disk.exists(path);
    }

    @Override
    public List<String> list(String folder) throws IOException {
        return disk.list(folder);
    }

    @Override
    public void createFolder(String folder) throws IOException {
        pass(() -> disk.createFolder(folder));
    }

    @Override
    public void rename(String from, String to) throws IOException {
        pass(() -> disk.rename(from, to));
    }

    @Override
    public void delete(String path) throws IOException {
        pass(() -> disk.delete(path));
    }

    @Override
    public void syncFolder(String folder) throws IOException {
        pass(() -> disk.syncFolder(folder));
    }

    @Override
    public long bytesOnDisk() {
        return disk.bytesOnDisk();
    }

    @Override
    public String describe(String path) {
        return disk.describe(path);
    }

    private void pass(Action action) throws IOException {
        gate.pass(() -> {
            action.run();
            return true;
        });
    }
}
