package dev.millrace.formats.charset;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.core.bytes.ByteOutput;
import dev.millrace.core.error.UsageException;
import dev.millrace.core.format.Codec;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TranscodingTest {
    private static byte[] encode(String charset, String... pieces) {
        var file = new ByteOutput();
        Codec.Encoder encoder = new Transcoding(charset).newEncoder();
        for (int i = 0; i < pieces.length; i++) {
            var piece = new ByteOutput();
            piece.write(pieces[i].getBytes(UTF_8));
            encoder.encode(piece, i == 0, file);
        }
        return file.toByteArray();
    }

    private static String decode(String charset, byte[] file) throws IOException {
        return new String(
                new Transcoding(charset).decode(new ByteArrayInputStream(file)).readAllBytes(), UTF_8);
    }

    @ParameterizedTest
    @ValueSource(strings = {"Shift_JIS", "ISO-2022-JP", "UTF-16", "UTF-16LE", "UTF-32", "X-UTF-32LE-BOM"})
    void piecesJoinIntoOneText(String charset) throws IOException {
        String text = "ab,日本語".repeat(20_000);
        byte[] file = encode(charset, "", text, text);
        assertThat(new String(file, charset)).isEqualTo(text + text);
        assertThat(decode(charset, file)).isEqualTo(text + text);
    }

    @Test
    void nothingIsReplaced() {
        assertThatThrownBy(() -> encode("latin1", "a😀")).hasMessageContainingAll("U+1F600", "ISO-8859-1");
        assertThatThrownBy(() -> decode("sjis", new byte[] {'a', (byte) 0x93}))
                .hasMessageContainingAll("Shift_JIS", "offset 1");
        assertThatThrownBy(() -> new Transcoding("klingon")).isInstanceOf(UsageException.class);
    }

    @Test
    void refusesACharacterThatTheCharsetWouldReplaceByALookAlike() {
        var piece = new ByteOutput();
        piece.write("a¥".getBytes(UTF_8));
        assertThatThrownBy(() -> new Transcoding("Shift_JIS").newEncoder().encode(piece, true, new ByteOutput()))
                .hasMessageContaining("U+00A5");
    }
}
