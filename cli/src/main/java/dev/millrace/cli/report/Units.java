package dev.millrace.cli.report;

import dev.millrace.core.error.Messages;
import dev.millrace.core.error.UsageException;
import java.time.Duration;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/// Sizes, counts and times as people read and type them.
public final class Units {
    private static final String PREFIXES = "KMGTP";

    private Units() {}

    /// Reads `512M`, `2g`, `1GiB` or a plain number of bytes. Every prefix is a power of 1024, as for the JVM.
    public static long parseBytes(String text) {
        Matcher size = Pattern.compile("(\\d{1,15}(?:\\.\\d{1,3})?) ?(?:([KMGT])I?)?B?")
                .matcher(text.toUpperCase(Locale.ROOT));
        if (!size.matches()) {
            throw new UsageException(Messages.quote(text) + " is not a size such as 512M or 2G");
        }
        int power = size.group(2) == null ? 0 : PREFIXES.indexOf(size.group(2)) + 1;
        return (long) Math.scalb(Double.parseDouble(size.group(1)), 10 * power);
    }

    /// In powers of 1000, as rates of networks and disks are given.
    public static String bytes(double bytes) {
        int power = bytes < 1000 ? 0 : Math.min(PREFIXES.length(), (int) Math.log10(bytes) / 3);
        if (power == 0) {
            return Math.round(bytes) + " B";
        }
        double scaled = bytes / Math.pow(1000, power);
        return String.format(
                Locale.ROOT,
                scaled < 10 ? "%.2f %cB" : scaled < 100 ? "%.1f %cB" : "%.0f %cB",
                scaled,
                PREFIXES.charAt(power - 1));
    }

    static String rows(long count) {
        return String.format(Locale.ROOT, "%,d row%s", count, count == 1 ? "" : "s");
    }

    static String seconds(double seconds) {
        return String.format(Locale.ROOT, "%.2f s", seconds);
    }

    static String clock(long seconds) {
        return seconds < 3600
                ? String.format(Locale.ROOT, "%d:%02d", seconds / 60, seconds % 60)
                : String.format(Locale.ROOT, "%d:%02d:%02d", seconds / 3600, seconds / 60 % 60, seconds % 60);
    }

    /// Reads a time such as `90s`, `30m`, `12h` or `7d`.
    public static Duration parseDuration(String text) {
        if (!text.matches("\\d{1,6}[smhd]")) {
            throw new UsageException(Messages.quote(text) + " is not a time such as 90s, 30m, 12h or 7d");
        }
        return Duration.parse((text.endsWith("d") ? "P" : "PT") + text);
    }
}
