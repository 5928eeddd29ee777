package dev.millrace.formats.charset;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class CharacterTableTest {
    static Stream<Charset> stateless() {
        return Charset.availableCharsets().values().stream().filter(CharacterTable::isStateless);
    }

    private static byte[] transcode(byte[] bytes, Charset charset) throws IOException {
        return new TranscodingStream(new ByteArrayInputStream(bytes), charset, 0).readAllBytes();
    }

    @ParameterizedTest
    @MethodSource("stateless")
    void agreesWithTheJdkOnEveryPairOfBytes(Charset charset) throws IOException {
        var random = new Random(1);
        var text = new ByteArrayOutputStream();
        CharsetDecoder decoder = charset.newDecoder();
        for (int pair = 0; pair <= 0xFFFF; pair++) {
            byte[] bytes = {(byte) (pair >> 8), (byte) pair};
            if (!decoder.reset()
                    .decode(ByteBuffer.wrap(bytes), CharBuffer.allocate(4), true)
                    .isError()) {
                text.write(bytes);
                text.write("plain, \\text".getBytes(US_ASCII), 0, random.nextBoolean() ? 0 : random.nextInt(12));
            }
        }
        assertThat(transcode(text.toByteArray(), charset))
                .isEqualTo(text.toString(charset).getBytes(UTF_8));
    }

    @Test
    void leavesLongerCharactersToTheJdk() throws IOException {
        String text = "表,𠮷,ÿ,abcdefghijklmnop\n".repeat(5000);
        Charset charset = Charset.forName("GB18030");
        assertThat(transcode(text.getBytes(charset), charset)).isEqualTo(text.getBytes(UTF_8));
    }

    @Test
    void aWrongByteIsNamedByItsOffset() {
        Charset charset = Charset.forName("Shift_JIS");
        byte[] bytes = "表,abcdefg".repeat(10_000).getBytes(charset);
        bytes[50_003] = (byte) 0xFF;
        assertThatThrownBy(() -> transcode(bytes, charset)).hasMessageContaining("at byte offset 50003 (ff");
    }
}
