package dev.millrace.formats.gzip;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.core.bytes.ByteOutput;
import dev.millrace.formats.testing.RandomBytes;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.Map;
import java.util.Random;
import java.util.zip.CRC32;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class GzipTest {
    private static final Gzip GZIP = new Gzip(Gzip.DEFAULT_LEVEL);
    private static final int FIXED_HEADER_BYTES = 10;
    private static final int ALL_FLAGS = 31;

    private static byte[] compress(byte[] content) throws IOException {
        var out = new ByteArrayOutputStream();
        try (var zip = new GZIPOutputStream(out)) {
            zip.write(content);
        }
        return out.toByteArray();
    }

    private static byte[] read(byte[] file, int step) throws IOException {
        var source = new ByteArrayInputStream(file) {
            @Override
            public synchronized int read(byte[] target, int start, int limit) {
                return super.read(target, start, Math.min(limit, step));
            }
        };
        try (InputStream in = GZIP.decode(source)) {
            return in.readAllBytes();
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 7, 1 << 20})
    void manyMembersReadBackWhereverBuffersEnd(int step) throws IOException {
        var random = new Random(step);
        var plain = new ByteArrayOutputStream();
        var file = new ByteOutput();
        for (int member = 0; member < 50; member++) {
            byte[] content = RandomBytes.mixed(random, member * 300);
            plain.write(content);
            file.write(compress(content));
        }
        file.write(new byte[9]);
        assertThat(read(file.toByteArray(), step)).isEqualTo(plain.toByteArray());
    }

    /// A member that holds `text`, with the optional fields that `flags` names in the order of RFC 1952.
    private static byte[] member(int flags, String text) throws IOException {
        var out = new ByteArrayOutputStream();
        out.write(new byte[] {0x1F, (byte) 0x8B, 8, (byte) flags, 1, 2, 3, 4, 0, 3});
        if ((flags & 4) != 0) {
            // Extra data of 260 bytes, with zeros that end no string.
            out.write(Arrays.copyOf(new byte[] {4, 1, 'B', 'C', 0, 1}, 2 + 260));
        }
        out.write(((flags & 8) == 0 ? "" : "é.csv\0").getBytes(UTF_8));
        out.write(((flags & 16) == 0 ? "" : "a comment\0").getBytes(UTF_8));
        if ((flags & 2) != 0) {
            var crc = new CRC32();
            crc.update(out.toByteArray());
            out.write(new byte[] {(byte) crc.getValue(), (byte) (crc.getValue() >> 8)});
        }
        byte[] bare = compress(text.getBytes(UTF_8));
        out.write(bare, FIXED_HEADER_BYTES, bare.length - FIXED_HEADER_BYTES);
        return out.toByteArray();
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 7, 1 << 20})
    void optionalHeaderFieldsAreSkippedInEveryMember(int step) throws IOException {
        var file = new ByteArrayOutputStream();
        var text = new StringBuilder();
        for (int flags = 0; flags <= ALL_FLAGS; flags++) {
            file.write(member(flags, flags + ","));
            text.append(flags).append(',');
        }
        assertThat(new GZIPInputStream(new ByteArrayInputStream(file.toByteArray())))
                .hasContent(text.toString());
        assertThat(read(file.toByteArray(), step)).asString(UTF_8).isEqualTo(text.toString());
    }

    @Test
    void damageToOptionalHeaderFieldsIsAnError() throws IOException {
        byte[] file = member(ALL_FLAGS, "text");
        for (int length = 1; length < file.length; length++) {
            byte[] cut = Arrays.copyOf(file, length);
            assertThatThrownBy(() -> read(cut, 9)).hasMessageContaining("truncated");
        }
        file[FIXED_HEADER_BYTES + 2]++;
        assertThatThrownBy(() -> read(file, 9)).hasMessageContaining("header's CRC");
        assertThatThrownBy(() -> read(member(ALL_FLAGS + 1, "text"), 9)).hasMessageContaining("unknown method or flag");
    }

    @Test
    void damageIsAnError() throws IOException {
        byte[] good = compress("some text".getBytes(UTF_8));
        assertThat(read(new byte[0], 9)).isEmpty();
        for (int length = 1; length < good.length; length++) {
            byte[] cut = Arrays.copyOf(good, length);
            assertThatThrownBy(() -> read(cut, 9)).hasMessageContaining("truncated");
        }
        Map.of(0, "not gzip", good.length - 8, "CRC", good.length - 1, "length", good.length + 1, "follows")
                .forEach((at, problem) -> {
                    byte[] bad = Arrays.copyOf(good, good.length + 2);
                    bad[at]++;
                    assertThatThrownBy(() -> read(bad, 9))
                            .isInstanceOf(IOException.class)
                            .hasMessageContaining(problem);
                });
    }
}
