package dev.millrace.sql.table;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.core.batch.Batch;
import dev.millrace.core.batch.BytesColumn;
import dev.millrace.core.batch.Column;
import dev.millrace.core.batch.DoubleColumn;
import dev.millrace.core.batch.InstantColumn;
import dev.millrace.core.batch.Int128Column;
import dev.millrace.core.batch.LongColumn;
import dev.millrace.core.bytes.ByteOutput;
import dev.millrace.core.job.Feed;
import dev.millrace.core.job.Input;
import dev.millrace.core.job.ReadPlan;
import dev.millrace.core.runtime.JobContext;
import dev.millrace.core.runtime.Meter;
import dev.millrace.core.runtime.Stage;
import dev.millrace.core.type.DataType;
import dev.millrace.core.type.Schema;
import dev.millrace.formats.value.EpochDays;
import dev.millrace.formats.value.PowersOfTen;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/// The endless rows of `generateRandom`. With the same seed, they are the same.
record RandomRows(Schema schema, long seed, int maxStringLength) implements ReadPlan {
    private static final int BATCH_BYTES = 256 << 10;
    private static final int NULL_ONE_IN = 16;

    /// The spans of ClickHouse's Date and DateTime.
    private static final int DAYS = 1 << 16;

    private static final long SECONDS = 1L << 32;

    @Override
    public List<Input> inputs() {
        return List.of(new Input("generateRandom", -1, ""));
    }

    @Override
    public Feed open(int firstInput, int endInput, JobContext context) {
        var seeds = new SplittableRandom(seed);
        int rows = Math.max(1, BATCH_BYTES / schema.size() / Math.max(Long.BYTES, maxStringLength));
        return new Feed() {
            @Override
            public Cursor newCursor() {
                return new Generator(seeds, rows, context.meter());
            }

            @Override
            public Stage supplier() {
                return Stage.GENERATE;
            }
        };
    }

    private final class Generator implements Feed.Cursor {
        private final SplittableRandom seeds;
        private final int rows;
        private final Meter meter;
        private final Batch batch = new Batch(schema);
        private final List<ByteOutput> texts =
                Stream.generate(ByteOutput::new).limit(schema.size()).toList();
        private SplittableRandom random = new SplittableRandom(0);

        Generator(SplittableRandom seeds, int rows, Meter meter) {
            this.seeds = seeds;
            this.rows = rows;
            this.meter = meter;
        }

        @Override
        public boolean claim() {
            random = seeds.split();
            return true;
        }

        @Override
        public int input() {
            return 0;
        }

        @Override
        public int bytes() {
            return 0;
        }

        @Override
        public Batch read() {
            try (var _ = meter.busy(Stage.GENERATE)) {
                batch.reset(rows);
                for (int index = 0; index < schema.size(); index++) {
                    fill(batch.column(index), schema.field(index).type(), texts.get(index));
                    for (int row = 0; row < rows && schema.field(index).nullable(); row++) {
                        if (random.nextInt(NULL_ONE_IN) == 0) {
                            batch.column(index).setNull(row);
                        }
                    }
                }
                return batch;
            }
        }

        private void fill(Column column, DataType type, ByteOutput text) {
            switch (column) {
                case LongColumn longs -> each(row -> longs.values()[row] = whole(type));
                case DoubleColumn doubles ->
                    each(row -> doubles.values()[row] = Math.scalb(random.nextFloat(-1, 1), random.nextInt(-20, 40)));
                case Int128Column wide ->
                    each(row -> {
                        wide.lows()[row] = random.nextLong();
                        wide.highs()[row] = type instanceof DataType.Uuid ? random.nextLong() : wide.lows()[row] >> 63;
                    });
                case InstantColumn instants ->
                    each(row -> {
                        instants.seconds()[row] = random.nextLong(SECONDS);
                        instants.nanos()[row] = (int) ticks(1, ((DataType.DateTime) type).precision());
                    });
                case BytesColumn strings -> {
                    text.clear();
                    each(row -> {
                        strings.starts()[row] = text.size();
                        spell(type, text);
                        strings.ends()[row] = text.size();
                    });
                    strings.setData(text.reserve(0));
                }
            }
        }

        private void each(IntConsumer fillRow) {
            IntStream.range(0, rows).forEach(fillRow);
        }

        private long whole(DataType type) {
            return switch (type) {
                case DataType.Int(int bits, boolean signed) ->
                    signed ? random.nextLong() >> (Long.SIZE - bits) : random.nextLong() >>> (Long.SIZE - bits);
                case DataType.Decimal decimal -> random.nextLong() % PowersOfTen.of(decimal.precision());
                case DataType.Date _ -> random.nextInt(DAYS);
                case DataType.Time time -> ticks(EpochDays.SECONDS_PER_DAY, time.precision());
                default -> random.nextInt(2);
            };
        }

        /// Nanoseconds below so many seconds, with so many digits after the second.
        private long ticks(int seconds, int precision) {
            return random.nextLong(seconds * PowersOfTen.of(precision)) * PowersOfTen.of(9 - precision);
        }

        private void spell(DataType type, ByteOutput text) {
            switch (type) {
                case DataType.Enumeration names ->
                    text.write(List.copyOf(names.members().keySet())
                            .get(random.nextInt(names.members().size()))
                            .getBytes(UTF_8));
                case DataType.Json _ ->
                    text.write(Integer.toString(random.nextInt()).getBytes(UTF_8));
                default -> {
                    int length = type instanceof DataType.FixedText fixed
                            ? fixed.length()
                            : random.nextInt(maxStringLength + 1);
                    for (int i = 0; i < length; i++) {
                        text.write((byte) random.nextInt(' ', '~' + 1));
                    }
                }
            }
        }
    }
}
