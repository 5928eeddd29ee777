package dev.millrace.embulk.timestamp;

import dev.millrace.core.batch.InstantColumn;
import dev.millrace.formats.parse.IsoText;
import dev.millrace.formats.value.BadValue;
import dev.millrace.formats.value.EpochDays;
import dev.millrace.formats.value.TimestampFormat;
import dev.millrace.formats.value.ZoneOffsets;
import java.time.ZoneId;

/// Reads the two commonest formats by whole words. Text that is not fully padded goes to the general parser.
final class IsoShortcut implements TimestampFormat.Parser {
    private static final int DATE_TIME_BYTES = IsoText.DATE_BYTES + 1 + IsoText.TIME_BYTES;

    private final int length;
    private final ZoneOffsets zone;
    private final TimestampFormat.Parser general;

    private IsoShortcut(int length, ZoneId zone, TimestampFormat.Parser general) {
        this.length = length;
        this.zone = new ZoneOffsets(zone);
        this.general = general;
    }

    /// Returns `general` itself for any other format.
    static TimestampFormat.Parser before(TimestampFormat.Parser general, TokenFormat format) {
        return switch (format.spelling()) {
            case "%Y-%m-%d", "%F" -> new IsoShortcut(IsoText.DATE_BYTES, format.zone(), general);
            case "%Y-%m-%d %H:%M:%S", "%F %T" -> new IsoShortcut(DATE_TIME_BYTES, format.zone(), general);
            default -> general;
        };
    }

    @Override
    public void parse(byte[] data, int start, int end, InstantColumn out, int row) {
        int day = end - start == length ? IsoText.epochDay(data, start) : IsoText.UNUSUAL;
        int second = day == IsoText.UNUSUAL ? day : secondOfDay(data, start + IsoText.DATE_BYTES);
        if (second == IsoText.UNUSUAL || !store((long) day * EpochDays.SECONDS_PER_DAY + second, out, row)) {
            general.parse(data, start, end, out, row);
        }
    }

    /// Returns false for a time that the clocks skip, which the general parser then explains.
    private boolean store(long wallSeconds, InstantColumn out, int row) {
        try {
            out.seconds()[row] = zone.toEpochSecond(wallSeconds);
            out.nanos()[row] = 0;
            return true;
        } catch (BadValue _) {
            return false;
        }
    }

    private int secondOfDay(byte[] data, int afterDate) {
        if (length == IsoText.DATE_BYTES) {
            return 0;
        }
        return data[afterDate] == ' ' ? IsoText.secondOfDay(data, afterDate + 1) : IsoText.UNUSUAL;
    }
}
