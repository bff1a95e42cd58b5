package org.sintra.cli;

import com.google.common.base.Strings;

/**
 * What the processes of a test send. A line names its process and its number there, and the rest follows from those.
 *
 * @param window how many lines a process may have been given that it has not printed yet
 */
record Load(int lineBytes, int window) {
    /** Names a line. Processes are numbered in the order in which they were started. */
    record LineId(int process, int number) {
        static LineId of(String text) {
            String[] fields = text.split(" ", 3);
            return new LineId(Integer.parseInt(fields[0]), Integer.parseInt(fields[1]));
        }
    }

    String text(LineId id) {
        char filler = (char) ('a' + (id.process() + id.number()) % 26);
        return Strings.padEnd(id.process() + " " + id.number() + " ", lineBytes, filler);
    }
}
