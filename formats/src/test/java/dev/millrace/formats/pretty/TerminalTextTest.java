package dev.millrace.formats.pretty;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TerminalTextTest {
    @ParameterizedTest
    @CsvSource({
        "abc, 3",
        "日本語, 6",
        "ｱ, 1",
        "한글, 4",
        "e\u0301, 1",
        "😀, 2",
        "👨\u200D👩\u200D👧, 2",
        "🇯🇵, 2",
        "❤\uFE0F, 2",
        "©, 1"
    })
    void measuresInCells(String text, int width) {
        byte[] bytes = text.getBytes(UTF_8);
        assertThat(TerminalText.width(TerminalText.visible(bytes, 0, bytes.length)))
                .isEqualTo(width);
    }

    @Test
    void spellsOutWhatATerminalWouldActOn() {
        byte[] bytes = "\033[2J\r\t\u009B\u202E\n?".getBytes(UTF_8);
        bytes[bytes.length - 1] = (byte) 0x9B;
        assertThat(TerminalText.visible(bytes, 0, bytes.length)).isEqualTo("\\u001B[2J\\r\\t\\u009B\\u202E\n\\x9B");
    }
}
