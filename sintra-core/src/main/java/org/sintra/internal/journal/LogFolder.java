package org.sintra.internal.journal;

import com.google.common.base.Strings;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.util.HexFormat;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.sintra.internal.journal.Disk.Mode;
import org.sintra.internal.journal.Disk.OpenFile;
import org.sintra.internal.wire.Hash;

/**
 * The files of one log: segments numbered from 0. A segment is written as a draft and renamed once it is synced, and
 * the first one brings the folder with it. So no crash leaves an empty folder, or a segment without a whole commit.
 */
final class LogFolder {
    private static final int DIGITS = 12;
    private static final Pattern SEGMENT_NAME = Pattern.compile("[0-9]{" + DIGITS + "}\\.log");

    private final Disk disk;
    private final Gate gate;
    private final String folder;
    private long commitsBegun;

    LogFolder(Disk disk, Gate gate, Hash name) {
        this.disk = disk;
        this.gate = gate;
        this.folder = HexFormat.of().formatHex(name.bytes().unwrap());
    }

    /** Runs a task that may write, as the only one on this log. */
    synchronized <T> T exclusively(String verb, Gate.Task<T> task) throws IOException {
        try {
            return gate.pass(task);
        } catch (IOException e) {
            throw failure(verb, e);
        }
    }

    IOException failure(String verb, IOException cause) {
        return Failures.of(verb, disk.describe(folder), cause);
    }

    /** Lets a writer tell whether the log has changed behind its back. */
    synchronized long commitsBegun() {
        return commitsBegun;
    }

    synchronized void beginCommit() {
        commitsBegun++;
    }

    boolean exists() throws IOException {
        return disk.exists(folder);
    }

    NavigableSet<Long> segments() throws IOException {
        return disk.list(folder).stream()
                .filter(SEGMENT_NAME.asMatchPredicate())
                .map(name -> Long.parseLong(name.substring(0, DIGITS)))
                .collect(Collectors.toCollection(TreeSet::new));
    }

    OpenFile open(long segment, Mode mode) throws IOException {
        try {
            return disk.open(path(segment), mode);
        } catch (NoSuchFileException e) {
            throw missing(segment);
        }
    }

    OpenFile draftFirst() throws IOException {
        disk.createFolder(draftFolder());
        return disk.open(draftFolder() + "/" + fileName(0), Mode.CREATE);
    }

    void publishFirst() throws IOException {
        disk.syncFolder(draftFolder());
        disk.rename(draftFolder(), folder);
        disk.syncFolder("");
    }

    OpenFile draft() throws IOException {
        return disk.open(draftFile(), Mode.CREATE);
    }

    void publish(long segment) throws IOException {
        disk.rename(draftFile(), path(segment));
        disk.syncFolder(folder);
    }

    void discardDraft() throws IOException {
        disk.delete(draftFile());
    }

    void delete(long segment) throws IOException {
        disk.delete(path(segment));
    }

    void syncEntries() throws IOException {
        disk.syncFolder(folder);
        disk.syncFolder("");
    }

    String path(long segment) {
        return folder + "/" + fileName(segment);
    }

    String describe(long segment) {
        return disk.describe(path(segment));
    }

    DamageException damage(long segment, long offset, String problem) {
        return new DamageException(describe(segment), offset, problem);
    }

    DamageException missing(long segment) {
        return damage(segment, 0, "the file is missing");
    }

    private String draftFolder() {
        return folder + ".draft";
    }

    private String draftFile() {
        return folder + "/draft";
    }

    private static String fileName(long segment) {
        return Strings.padStart(Long.toString(segment), DIGITS, '0') + ".log";
    }
}
