package dev.millrace.core.remote;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.core.runtime.Limits;
import dev.millrace.core.store.ObjectInfo;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PartSizesTest {
    private static final long MIB = 1 << 20;

    private static LongStream parts(long expectedBytes) {
        return IntStream.rangeClosed(1, PartSizes.MAX_PARTS)
                .mapToLong(PartSizes.expecting(expectedBytes, Limits.NONE)::bytes);
    }

    @ParameterizedTest
    @ValueSource(longs = {ObjectInfo.UNKNOWN_SIZE, 0, 1, 1L << 30, 1L << 36, 1L << 40, 1L << 50, Long.MAX_VALUE})
    void anyExpectationLeavesRoomForFiveTebibytesInLegalParts(long expectedBytes) {
        assertThat(parts(expectedBytes).sum()).isGreaterThan(5L << 40);
        assertThat(parts(expectedBytes).min().orElseThrow()).isGreaterThanOrEqualTo(5 * MIB);
        assertThat(parts(expectedBytes).max().orElseThrow()).isLessThanOrEqualTo(5120 * MIB);
    }

    @ParameterizedTest
    @ValueSource(longs = {1, 1L << 30, 1L << 36, 1L << 40, 4L << 40})
    void partsStayEqualBeyondTheExpectedSize(long expectedBytes) {
        long first = PartSizes.expecting(expectedBytes, Limits.NONE).firstBytes();

        assertThat(parts(expectedBytes).takeWhile(bytes -> bytes == first).sum())
                .isGreaterThanOrEqualTo(Math.max(46L << 30, expectedBytes / 5 * 6));
    }
}
