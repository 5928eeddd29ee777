package dev.millrace.embulk.filter;

import java.util.List;
import java.util.Locale;

/// What has passed the speedometer since it started, worded as Embulk does, since scripts search logs for these lines.
record SpeedReading(long bytes, long rows, long nanos) {
    static final SpeedReading ZERO = new SpeedReading(0, 0, 0);

    private static final List<String> UNITS = List.of("b", "kb", "mb", "gb", "tb");

    /// @param since the reading from which the rates are taken
    String describe(String label, int active, SpeedReading since) {
        double perSecond = nanos == since.nanos ? 0 : 1e9 / (nanos - since.nanos);
        return String.format(
                Locale.ROOT,
                "{speedometer: {%sactive: %d, total: %s, sec: %s, speed: %s/s, records: %,d, record-speed: %,d/s}}",
                label.isEmpty() ? "" : "label: " + label + ", ",
                active,
                size((double) bytes),
                time(),
                size((bytes - since.bytes) * perSecond),
                rows,
                Math.round((rows - since.rows) * perSecond));
    }

    private static String size(double bytes) {
        double scaled = bytes;
        int unit = 0;
        for (; scaled >= 1000 && unit < UNITS.size() - 1; unit++) {
            scaled /= 1000;
        }
        long tenths = (long) (scaled * 10);
        return tenths / 10 + (scaled < 100 ? "." + tenths % 10 : "") + UNITS.get(unit);
    }

    private String time() {
        long hundredths = nanos / 10_000_000;
        long seconds = hundredths / 100;
        if (seconds < 10) {
            return String.format(Locale.ROOT, "%d.%02d", seconds, hundredths % 100);
        }
        if (seconds < 60) {
            return seconds + "." + hundredths / 10 % 10;
        }
        return seconds < 3600
                ? String.format(Locale.ROOT, "%d:%02d", seconds / 60, seconds % 60)
                : String.format(Locale.ROOT, "%d:%02d:%02d", seconds / 3600, seconds / 60 % 60, seconds % 60);
    }
}
