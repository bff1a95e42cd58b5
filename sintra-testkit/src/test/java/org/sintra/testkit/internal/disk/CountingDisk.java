package org.sintra.testkit.internal.disk;

import java.io.IOException;
import java.util.List;
import org.sintra.internal.journal.Disk;

/** Counts what goes to and comes from another disk. */
final class CountingDisk implements Disk {
    private final Disk disk;
    long readBytes;
    long writtenBytes;
    long syncs;
    long renames;

    CountingDisk(Disk disk) {
        this.disk = disk;
    }

    @Override
    public OpenFile open(String path, Mode mode) throws IOException {
        OpenFile file = disk.open(path, mode);
        return new OpenFile() {
            @Override
            public long size() throws IOException {
                return file.size();
            }

            @Override
            public byte[] read(long offset, int length) throws IOException {
                byte[] bytes = file.read(offset, length);
                readBytes += bytes.length;
                return bytes;
            }

            @Override
            public void write(long offset, byte[] bytes) throws IOException {
                writtenBytes += bytes.length;
                file.write(offset, bytes);
            }

            @Override
            public void preallocate(long offset, int length) throws IOException {
                writtenBytes += length;
                file.preallocate(offset, length);
            }

            @Override
            public void truncate(long size) throws IOException {
                file.truncate(size);
            }

            @Override
            public void sync() throws IOException {
                syncs++;
                file.sync();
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
        disk.createFolder(folder);
    }

    @Override
    public void rename(String from, String to) throws IOException {
        renames++;
        disk.rename(from, to);
    }

    @Override
    public void delete(String path) throws IOException {
        disk.delete(path);
    }

    @Override
    public void syncFolder(String folder) throws IOException {
        syncs++;
        disk.syncFolder(folder);
    }
}
