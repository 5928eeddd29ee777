package dev.millrace.embulk.timestamp;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.core.error.Messages;
import dev.millrace.core.error.UsageException;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.time.ZoneOffset;

/// Reads the zone that an option names.
public final class Zones {
    private Zones() {}

    /// Takes a region such as `Asia/Tokyo`, an offset such as `+09:00` or `UTC+9`, or an abbreviation such as `JST`.
    /// `CET` and the few others that are regions too keep their summer time.
    public static ZoneId parse(String name) {
        if (name.equals("UTC")) {
            return ZoneOffset.UTC;
        }
        try {
            return ZoneId.of(name);
        } catch (DateTimeException _) {
            byte[] text = name.getBytes(UTF_8);
            var scanner = new OffsetScanner();
            if (scanner.scan(text, 0, text.length) != text.length) {
                throw new UsageException("unknown time zone; use a name such as Asia/Tokyo or an offset such as +09:00"
                        + Messages.suggest(name, ZoneId.getAvailableZoneIds()));
            }
            return ZoneOffset.ofTotalSeconds(scanner.offset());
        }
    }
}
