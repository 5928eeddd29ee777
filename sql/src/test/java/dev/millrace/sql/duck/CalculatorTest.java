package dev.millrace.sql.duck;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.core.batch.Batch;
import dev.millrace.core.batch.LongColumn;
import dev.millrace.core.runtime.Resources;
import dev.millrace.core.type.Schema;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class CalculatorTest {
    private static final Schema NUMBERS = Schema.parse("n Nullable(Int64)");

    /// DuckDB's reading ahead depends on where a batch ends within its chunks.
    @Test
    void eachBatchGetsItsOwnRowsWhateverItsSize() {
        int[] sizes = {0, 1, 2, 63, 64, 2047, 2048, 2049, 4096, 10_000, 150_000};
        var random = new Random(1);
        var batch = new Batch(NUMBERS);
        try (var database = Database.open(null);
                var calculator = new Calculator(
                        database,
                        Resources.defaults(),
                        rows -> "SELECT -c0 FROM " + rows,
                        NUMBERS,
                        List.of(0),
                        NUMBERS)) {
            for (int round = 0; round < 200; round++) {
                batch.reset(sizes[random.nextInt(sizes.length)]);
                var given = (LongColumn) batch.column(0);
                Arrays.setAll(given.values(), _ -> random.nextInt(1, 1 << 30));
                if (batch.rows() > 0 && random.nextBoolean()) {
                    given.setNull(0);
                    given.setNull(random.nextInt(batch.rows()));
                }
                assertThat(Arrays.mismatch(values(calculator.apply(batch), -1), values(batch, 1)))
                        .isEqualTo(-1);
            }
        }
    }

    /// Zero stands for null.
    private static long[] values(Batch batch, int sign) {
        var column = (LongColumn) batch.column(0);
        return IntStream.range(0, batch.rows())
                .mapToLong(row -> column.isNull(row) ? 0 : sign * column.values()[row])
                .toArray();
    }
}
