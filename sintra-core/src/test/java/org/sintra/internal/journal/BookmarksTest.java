package org.sintra.internal.journal;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class BookmarksTest {
    @Test
    void aReaderIsNotSentPastTheEndThatItKnows() {
        Bookmarks bookmarks = new Bookmarks();
        bookmarks.offer(7, new Point(1, 10), 1_000);
        bookmarks.offer(7, new Point(2, 20), 50_000);

        assertThat(bookmarks.find(7, 60_000, point -> true)).isEqualTo(50_000);
        assertThat(bookmarks.find(7, 50_000, point -> true)).isEqualTo(1_000);
    }
}
