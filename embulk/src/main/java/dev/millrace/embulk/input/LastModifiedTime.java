package dev.millrace.embulk.input;

import dev.millrace.core.store.ObjectInfo;
import dev.millrace.embulk.config.Value;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/// `last_modified_time`, which covers the objects that were modified before it. Embulk writes local time before the
/// `Z`. Reading that as UTC would pass over hours of objects.
record LastModifiedTime(@Nullable String text, Instant time) implements Bookmark {
    static final String OPTION = "last_modified_time";
    static final LastModifiedTime UNSET = new LastModifiedTime(null, Instant.MIN);

    static LastModifiedTime read(Value value) {
        try {
            Instant asUtc = Instant.parse(value.text());
            if (!value.text().endsWith("Z")) {
                return new LastModifiedTime(value.text(), asUtc);
            }
            ZoneId zone = ZoneId.systemDefault();
            Instant local =
                    LocalDateTime.ofInstant(asUtc, ZoneOffset.UTC).atZone(zone).toInstant();
            if (!local.equals(asUtc)) {
                value.warn("is a time in " + zone + " despite its Z, as in Embulk; write +00:00 to mean UTC");
            }
            return new LastModifiedTime(value.text(), local);
        } catch (DateTimeException _) {
            throw value.expected("a time such as 2020-01-02T03:04:05.678Z");
        }
    }

    @Override
    public String option() {
        return OPTION;
    }

    @Override
    public boolean covers(ObjectInfo object) {
        return object.modified().isBefore(time);
    }

    @Override
    public boolean followsChanges() {
        return true;
    }

    @Override
    public Bookmark after(List<ObjectInfo> loaded, Instant listed) {
        var format = DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH:mm:ss.SSS'Z'", Locale.ROOT);
        return new LastModifiedTime(
                format.format(listed.atZone(ZoneId.systemDefault())), listed.truncatedTo(ChronoUnit.MILLIS));
    }
}
