package dev.millrace.bench.shape;

import java.util.Base64;
import java.util.List;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;

/// What Embulk's `random` input makes of five `integer` and five `string` columns. It hardly compresses.
public final class Dummy implements Shape {
    private static final int EACH = 5;

    @Override
    public List<Column> columns() {
        return IntStream.rangeClosed(1, 2 * EACH)
                .mapToObj(i -> new Column("col" + i, i <= EACH ? ColumnType.INT64 : ColumnType.TEXT))
                .toList();
    }

    @Override
    public Rows rows(RandomGenerator random) {
        Base64.Encoder base64 = Base64.getUrlEncoder().withoutPadding();
        byte[] noise = new byte[32];
        return cells -> {
            for (int i = 0; i < EACH; i++) {
                cells.integer(random.nextInt(10_000));
            }
            for (int i = 0; i < EACH; i++) {
                random.nextBytes(noise);
                cells.text(base64.encodeToString(noise));
            }
        };
    }
}
