package org.sintra.testkit.internal.disk;

import java.util.Arrays;

/** The bytes of a file, in which a gap reads as zeros. */
final class Image {
    private byte[] bytes = new byte[0];
    private int size;

    int size() {
        return size;
    }

    byte[] read(long offset, int length) {
        return Arrays.copyOfRange(bytes, (int) Math.min(offset, size), (int) Math.min(offset + length, size));
    }

    void write(int offset, byte[] source, int from, int count) {
        resize(Math.max(size, offset + count));
        System.arraycopy(source, from, bytes, offset, count);
    }

    void resize(int newSize) {
        if (newSize < size) {
            bytes = Arrays.copyOf(bytes, newSize);
        } else if (newSize > bytes.length) {
            bytes = Arrays.copyOf(bytes, Math.max(newSize, size + size / 2));
        }
        size = newSize;
    }

    Image copy() {
        Image copy = new Image();
        copy.write(0, bytes, 0, size);
        return copy;
    }
}
