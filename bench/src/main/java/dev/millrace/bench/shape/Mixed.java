package dev.millrace.bench.shape;

import java.util.List;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;

/// Any number of columns of everyday types, as an application's export has them.
///
/// @param nullPercent how many cells in a hundred are NULL; the columns are nullable unless that is 0
public record Mixed(int width, int nullPercent) implements Shape {
    private enum Kind {
        KEY(ColumnType.INT64),
        COUNT(ColumnType.UINT32),
        AMOUNT(ColumnType.FLOAT64),
        DAY(ColumnType.DATE),
        CODE(ColumnType.TEXT);

        private static final List<Kind> ALL = List.of(values());

        private final ColumnType type;

        Kind(ColumnType type) {
            this.type = type;
        }

        static Kind ofColumn(int index) {
            return ALL.get(index % ALL.size());
        }

        void draw(RandomGenerator random, Cells cells) {
            switch (this) {
                case KEY -> cells.integer(random.nextLong(-1_000_000_000_000L, 1_000_000_000_000L));
                case COUNT -> cells.integer(random.nextInt(1 << random.nextInt(1, 20)));
                case AMOUNT -> cells.floating(random.nextInt(10_000_000) / 1e2);
                case DAY -> cells.date(random.nextInt(10_000, 22_000));
                case CODE -> cells.text("k" + Long.toString(random.nextLong(1L << random.nextInt(10, 60)), 36));
            }
        }
    }

    @Override
    public List<Column> columns() {
        return IntStream.range(0, width)
                .mapToObj(i -> new Column("c" + (i + 1), Kind.ofColumn(i).type, nullPercent > 0))
                .toList();
    }

    @Override
    public Rows rows(RandomGenerator random) {
        return cells -> {
            for (int i = 0; i < width; i++) {
                if (random.nextInt(100) < nullPercent) {
                    cells.absent();
                } else {
                    Kind.ofColumn(i).draw(random, cells);
                }
            }
        };
    }
}
