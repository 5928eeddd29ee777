package dev.millrace.bench.shape;

import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;

/// Dates and times of each usual precision, in no order, one of them with offsets from UTC.
public final class Timestamps implements Shape {
    private static final long FIRST_SECOND =
            Instant.parse("2000-01-01T00:00:00Z").getEpochSecond();
    private static final long END_SECOND = Instant.parse("2030-01-01T00:00:00Z").getEpochSecond();
    private static final List<ZoneOffset> OFFSETS = Stream.of("-08:00", "-03:00", "+01:00", "+05:30", "+09:00")
            .map(ZoneOffset::of)
            .toList();

    @Override
    public List<Column> columns() {
        return List.of(
                new Column("due", ColumnType.DATE),
                new Column("created", ColumnType.SECONDS),
                new Column("updated", ColumnType.SECONDS),
                new Column("sent", ColumnType.MILLIS),
                new Column("received", ColumnType.MICROS),
                new Column("observed", ColumnType.ZONED));
    }

    @Override
    public Rows rows(RandomGenerator random) {
        return cells -> {
            cells.date(TimeUnit.MICROSECONDS.toDays(micros(random, TimeUnit.SECONDS)));
            cells.timestamp(micros(random, TimeUnit.SECONDS));
            cells.timestamp(micros(random, TimeUnit.SECONDS));
            cells.timestamp(micros(random, TimeUnit.MILLISECONDS));
            cells.timestamp(micros(random, TimeUnit.MICROSECONDS));
            cells.timestamp(micros(random, TimeUnit.MICROSECONDS), OFFSETS.get(random.nextInt(OFFSETS.size())));
        };
    }

    private static long micros(RandomGenerator random, TimeUnit precision) {
        long perSecond = precision.convert(Duration.ofSeconds(1));
        return precision.toMicros(random.nextLong(FIRST_SECOND * perSecond, END_SECOND * perSecond));
    }
}
