package dev.millrace.formats.charset;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.core.bytes.ByteOutput;
import dev.millrace.core.error.UsageException;
import dev.millrace.core.format.Codec;
import dev.millrace.formats.deflate.TestThreads;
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

    @ParameterizedTest
    @ValueSource(strings = {"Shift_JIS", "MS932", "EUC-JP", "GB18030", "Big5", "ISO-2022-JP", "UTF-16"})
    void severalThreadsGiveTheSameText(String charset) throws IOException {
        String text = "1,日本表示\r\n2,\"十\n能\"\r".repeat(40_000) + "日".repeat(600_000) + "\n本";

        assertThat(new String(decodeInParts(charset, text.getBytes(charset)), UTF_8))
                .isEqualTo(text);
    }

    @Test
    void aFaultInALaterPartHasItsOffsetInTheFile() throws IOException {
        byte[] file = "日本\n".repeat(300_000).getBytes("Shift_JIS");
        file[1_000_003] = '\n';

        assertThatThrownBy(() -> decodeInParts("Shift_JIS", file))
                .hasMessageContainingAll("offset 1000002 ", "--charset");
    }

    private static byte[] decodeInParts(String charset, byte[] file) throws IOException {
        try (var text = new Transcoding(charset).decode(new ByteArrayInputStream(file), TestThreads.eager(8 << 20))) {
            return text.readAllBytes();
        }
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
