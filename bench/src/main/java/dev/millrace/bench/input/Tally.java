package dev.millrace.bench.input;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;

/// Sums up one column as its values go by. A column gets values of one kind only.
final class Tally {
    private final CRC32 crc = new CRC32();
    private long values;
    private long checksum;
    private long maxNumber;
    private byte @Nullable [] maxText;

    void add(long value) {
        add(value, value > maxNumber);
    }

    void add(double value) {
        add(Double.doubleToLongBits(value), value > Double.longBitsToDouble(maxNumber));
    }

    void add(byte[] text) {
        crc.reset();
        crc.update(text);
        add(crc.getValue(), false);
        if (maxText == null || Arrays.compareUnsigned(text, maxText) > 0) {
            maxText = text;
        }
    }

    private void add(long number, boolean greatest) {
        if (values++ == 0 || greatest) {
            maxNumber = number;
        }
        checksum += number;
    }

    Summary.ColumnSummary summary() {
        String max = maxText != null ? new String(maxText, UTF_8) : values == 0 ? "" : Long.toString(maxNumber);
        return new Summary.ColumnSummary(values, checksum, max);
    }
}
