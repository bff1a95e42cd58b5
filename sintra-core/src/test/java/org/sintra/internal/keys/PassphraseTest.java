package org.sintra.internal.keys;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PassphraseTest {
    private static final Passphrase TYPED = of("café 1");

    @TempDir
    Path dir;

    @ParameterizedTest
    @ValueSource(
            strings = {
                "café 1",
                "café 1\n",
                "café 1\r\n",
                "café 1\n\n",
                " café 1 \r\n \r\n",
                "\uFEFFcafé 1\r\n",
                "cafe\u0301 1",
                "café\u00A0\uFF11"
            })
    void everyWayToSaveItGivesTheSamePassphrase(String content) throws IOException {
        assertThat(Passphrase.read(Files.writeString(dir.resolve("file"), content)))
                .isEqualTo(TYPED);
    }

    @ParameterizedTest
    @ValueSource(strings = {"café1", "café  1", "Café 1", "cafe 1"})
    void innerSpacesCaseAndAccentsCount(String line) {
        assertThat(Passphrase.ofLine(line.getBytes(UTF_8))).isNotEqualTo(TYPED);
    }

    @Test
    void aFileThatHoldsNoPassphraseIsNamedWithTheCause() throws IOException {
        assertRefused(new byte[0], "is empty");
        assertRefused("\uFEFF \r\n".getBytes(UTF_8), "is empty");
        assertRefused("one\ntwo\n".getBytes(UTF_8), "has more than one line");
        assertRefused("café".getBytes(ISO_8859_1), "is not in UTF-8");
        assertRefused("cafe".getBytes(UTF_16), "is not in UTF-8");
        assertRefused("cafe".getBytes(UTF_16LE), "has a control character");
        assertRefused("x".repeat(1001).getBytes(UTF_8), "is longer than the limit of 1000 bytes");
        assertRefused("é".repeat(5000).getBytes(UTF_8), "is longer than the limit of 1000 bytes");
        assertThat(of("x".repeat(1000)).toChars()).hasSize(1000);
        assertThatThrownBy(() -> Passphrase.read(dir.resolve("absent"))).hasMessageEndingWith("no such file or folder");
    }

    @ParameterizedTest
    @ValueSource(ints = {0xFFFD, 0xD800})
    void aCharacterThatWasLostInDecodingIsRefused(int character) {
        assertThatThrownBy(() -> of("caf" + (char) character)).hasMessageContaining("could not be decoded");
    }

    @Test
    void itStaysOutOfText() {
        assertThat(TYPED).hasToString("Passphrase[secret]");
    }

    private static Passphrase of(String text) {
        return Passphrase.of(text.toCharArray());
    }

    private void assertRefused(byte[] content, String problem) throws IOException {
        Path file = Files.write(dir.resolve("file"), content);
        assertThatThrownBy(() -> Passphrase.read(file)).hasMessage(file + ": the passphrase " + problem);
    }
}
