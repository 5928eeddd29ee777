package dev.millrace.formats.block;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.xerial.snappy.Snappy;

/// Google's library is the judge.
class SnappyDecoderTest {
    private static final int GUARD = 100;

    private final Random random = new Random(11);
    private final SnappyDecoder decoder = new SnappyDecoder();

    /// Noise and repeats of all lengths and distances.
    private byte[] sample() {
        byte[] data = new byte[random.nextInt(1 << random.nextInt(1, 15))];
        random.nextBytes(data);
        for (int at = 1; at < data.length; at += random.nextInt(1 << random.nextInt(9))) {
            int distance = 1 + random.nextInt(Math.min(at, 1 << random.nextInt(14)));
            for (int left = random.nextInt(1, 100); left > 0 && at < data.length; left--, at++) {
                data[at] = data[at - distance];
            }
        }
        return data;
    }

    private byte[] restore(byte[] block, int room) throws CorruptBlockException {
        byte[] target = new byte[room + 2 * GUARD];
        try {
            int size = decoder.decompressAtMost(block, 0, block.length, target, GUARD, room);
            return Arrays.copyOfRange(target, GUARD, GUARD + size);
        } finally {
            assertThat(Arrays.copyOf(target, GUARD)).isEqualTo(new byte[GUARD]);
            assertThat(Arrays.copyOfRange(target, GUARD + room, target.length)).isEqualTo(new byte[GUARD]);
        }
    }

    @Test
    void agreesOnWholeAndDamagedBlocks() throws IOException {
        for (int time = 0; time < 5000; time++) {
            byte[] data = sample();
            byte[] block = Snappy.compress(data);
            assertThat(Arrays.mismatch(restore(block, data.length), data)).isEqualTo(-1);

            block[random.nextInt(block.length)] ^= (byte) (1 << random.nextInt(Byte.SIZE));
            if (Snappy.isValidCompressedBuffer(block) && Snappy.uncompressedLength(block) <= data.length) {
                assertThat(Arrays.mismatch(restore(block, data.length), Snappy.uncompress(block)))
                        .isEqualTo(-1);
            } else {
                assertThatThrownBy(() -> restore(block, data.length)).isInstanceOf(CorruptBlockException.class);
            }
        }
    }

    @Test
    void takesADistanceOfFourBytes() throws IOException {
        byte[] block = {5, 1 << 2, 'a', 'b', 2 << 2 | 3, 2, 0, 0, 0};

        assertThat(restore(block, 5))
                .isEqualTo(Snappy.uncompress(block))
                .asString(US_ASCII)
                .isEqualTo("ababa");
    }
}
