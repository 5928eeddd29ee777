package dev.millrace.formats.value;

import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.zone.ZoneOffsetTransition;
import java.time.zone.ZoneRules;
import java.util.Arrays;
import java.util.List;

/// Converts between instants and wall-clock time in one zone, for one thread. Offsets are cached by day, so that
/// only the days on which clocks change cost a look-up in the zone's rules.
public final class ZoneOffsets {
    private static final int CACHED_DAYS = 1 << 14;
    private static final int CHANGES = Integer.MIN_VALUE;

    private final ZoneId zone;
    private final ZoneRules rules;
    private final int fixedOffset;
    private final long[] days;
    private final int[] offsets;

    public ZoneOffsets(ZoneId zone) {
        this.zone = zone;
        this.rules = zone.getRules();
        this.fixedOffset = rules.isFixedOffset() ? lookUp(0) : CHANGES;
        this.days = new long[rules.isFixedOffset() ? 0 : CACHED_DAYS];
        this.offsets = new int[days.length];
        Arrays.fill(days, Long.MIN_VALUE);
    }

    /// The seconds by which the zone's clocks are ahead of UTC at an instant.
    public int offsetAt(long epochSecond) {
        int offset = steadyOffsetAround(epochSecond);
        return offset == CHANGES ? lookUp(epochSecond) : offset;
    }

    /// Returns the instant at which the zone's clocks show a time; the earlier one if they show it twice. Throws
    /// [BadValue] if they skip it.
    ///
    /// @param wallSeconds the time as seconds from 1970-01-01 00:00 on the same clocks
    public long toEpochSecond(long wallSeconds) {
        int offset = steadyOffsetAround(wallSeconds);
        if (offset != CHANGES) {
            return wallSeconds - offset;
        }
        List<ZoneOffset> valid = rules.getValidOffsets(LocalDateTime.ofEpochSecond(wallSeconds, 0, ZoneOffset.UTC));
        if (valid.isEmpty()) {
            throw new BadValue("is a time that clocks in " + zone + " skip", "check the column's time zone");
        }
        return wallSeconds - valid.getFirst().getTotalSeconds();
    }

    /// Whether the zone's clocks show the time of this instant a second time, having been put back.
    public boolean isRepeatedTime(long epochSecond) {
        return steadyOffsetAround(epochSecond) == CHANGES
                && toEpochSecond(epochSecond + lookUp(epochSecond)) != epochSecond;
    }

    /// The offset that holds from the day before to the day after, or `CHANGES`. No offset is as large as a day, so
    /// the answer is good whether `seconds` is an instant or a wall-clock time.
    private int steadyOffsetAround(long seconds) {
        if (fixedOffset != CHANGES) {
            return fixedOffset;
        }
        long day = Math.floorDiv(seconds, EpochDays.SECONDS_PER_DAY);
        int slot = (int) day & (CACHED_DAYS - 1);
        if (days[slot] != day) {
            long from = (day - 1) * EpochDays.SECONDS_PER_DAY;
            ZoneOffsetTransition next = rules.nextTransition(Instant.ofEpochSecond(from));
            boolean steady = next == null || next.toEpochSecond() > (day + 2) * EpochDays.SECONDS_PER_DAY;
            days[slot] = day;
            offsets[slot] = steady ? lookUp(from) : CHANGES;
        }
        return offsets[slot];
    }

    private int lookUp(long epochSecond) {
        return rules.getOffset(Instant.ofEpochSecond(epochSecond)).getTotalSeconds();
    }
}
