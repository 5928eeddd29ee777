package dev.millrace.bench.shape;

import static dev.millrace.bench.shape.ColumnType.DATE;
import static dev.millrace.bench.shape.ColumnType.LABEL;
import static dev.millrace.bench.shape.ColumnType.UINT32;
import static dev.millrace.bench.shape.ColumnType.UINT8;

import java.time.LocalDate;
import java.util.List;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;

/// The fact table of the Star Schema Benchmark, with the key ranges of scale factor 100. Prices are in cents.
public final class Lineorder implements Shape {
    private static final int CUSTOMERS = 3_000_000;
    private static final int PARTS = 1_400_000;
    private static final int SUPPLIERS = 200_000;
    private static final long FIRST_DAY = LocalDate.of(1992, 1, 1).toEpochDay();
    private static final long LAST_DAY = LocalDate.of(1998, 8, 2).toEpochDay();
    private static final List<String> PRIORITIES =
            List.of("1-URGENT", "2-HIGH", "3-MEDIUM", "4-NOT SPECIFIED", "5-LOW");
    private static final List<String> SHIP_MODES = List.of("REG AIR", "AIR", "RAIL", "SHIP", "TRUCK", "MAIL", "FOB");

    @Override
    public List<Column> columns() {
        return List.of(
                new Column("LO_ORDERKEY", UINT32),
                new Column("LO_LINENUMBER", UINT8),
                new Column("LO_CUSTKEY", UINT32),
                new Column("LO_PARTKEY", UINT32),
                new Column("LO_SUPPKEY", UINT32),
                new Column("LO_ORDERDATE", DATE),
                new Column("LO_ORDERPRIORITY", LABEL),
                new Column("LO_SHIPPRIORITY", UINT8),
                new Column("LO_QUANTITY", UINT8),
                new Column("LO_EXTENDEDPRICE", UINT32),
                new Column("LO_ORDTOTALPRICE", UINT32),
                new Column("LO_DISCOUNT", UINT8),
                new Column("LO_REVENUE", UINT32),
                new Column("LO_SUPPLYCOST", UINT32),
                new Column("LO_TAX", UINT8),
                new Column("LO_COMMITDATE", DATE),
                new Column("LO_SHIPMODE", LABEL));
    }

    @Override
    public Rows rows(RandomGenerator random) {
        return new Rows() {
            private long orders = 1;
            private Order order = Order.draw(orders, random);
            private int line;

            @Override
            public void next(Cells cells) {
                if (line == order.lines().size()) {
                    order = Order.draw(++orders, random);
                    line = 0;
                }
                order.write(line++, cells);
            }
        };
    }

    private record Order(long key, int customer, long day, String priority, long total, List<Line> lines) {
        static Order draw(long number, RandomGenerator random) {
            List<Line> lines = Stream.generate(() -> Line.draw(random))
                    .limit(random.nextInt(1, 8))
                    .toList();
            // Order keys are sparse: 8 of every 32 are used.
            return new Order(
                    number / 8 * 32 + number % 8,
                    random.nextInt(1, CUSTOMERS + 1),
                    random.nextLong(FIRST_DAY, LAST_DAY + 1),
                    PRIORITIES.get(random.nextInt(PRIORITIES.size())),
                    lines.stream().mapToLong(Line::withTax).sum(),
                    lines);
        }

        void write(int index, Cells cells) {
            Line line = lines.get(index);
            cells.integer(key);
            cells.integer(index + 1L);
            cells.integer(customer);
            cells.integer(line.part());
            cells.integer(line.supplier());
            cells.date(day);
            cells.text(priority);
            cells.integer(0);
            cells.integer(line.quantity());
            cells.integer(line.extendedPrice());
            cells.integer(total);
            cells.integer(line.discount());
            cells.integer(line.revenue());
            cells.integer(line.retailPrice() * 6 / 10);
            cells.integer(line.tax());
            cells.date(day + line.daysToCommit());
            cells.text(line.shipMode());
        }
    }

    private record Line(
            int part, int supplier, int quantity, int discount, int tax, int daysToCommit, String shipMode) {
        static Line draw(RandomGenerator random) {
            return new Line(
                    random.nextInt(1, PARTS + 1),
                    random.nextInt(1, SUPPLIERS + 1),
                    random.nextInt(1, 51),
                    random.nextInt(11),
                    random.nextInt(9),
                    random.nextInt(30, 91),
                    SHIP_MODES.get(random.nextInt(SHIP_MODES.size())));
        }

        long retailPrice() {
            return 90_000L + part / 10 % 20_001 + 100L * (part % 1000);
        }

        long extendedPrice() {
            return retailPrice() * quantity;
        }

        long revenue() {
            return extendedPrice() * (100 - discount) / 100;
        }

        long withTax() {
            return revenue() * (100 + tax) / 100;
        }
    }
}
