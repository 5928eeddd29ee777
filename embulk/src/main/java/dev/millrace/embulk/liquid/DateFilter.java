package dev.millrace.embulk.liquid;

import static java.util.Objects.requireNonNullElse;

import dev.millrace.core.error.UsageException;
import dev.millrace.embulk.timestamp.TimestampFormats;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.Locale;
import liqp.TemplateContext;
import liqp.filters.Filter;

/// Liquid's `date`, with the `strftime` of the plugins. The library's own gives a bare date the present time of day,
/// and counts weeks otherwise than Ruby.
final class DateFilter extends Filter {
    private static final DateTimeFormatter TEXT = new DateTimeFormatterBuilder()
            .parseCaseInsensitive()
            .appendPattern("[uuuu-M-d][uuuu/M/d][MMMM d, uuuu][MMM d, uuuu][d MMM uuuu]")
            .appendPattern("[['T'][ ]H:mm[:ss")
            .appendFraction(ChronoField.NANO_OF_SECOND, 0, 9, true)
            .appendPattern("]][ ][XXX][XX][VV]")
            .parseDefaulting(ChronoField.HOUR_OF_DAY, 0)
            .toFormatter(Locale.ENGLISH)
            .withResolverStyle(ResolverStyle.STRICT);

    /// One for the whole config, so that its parts agree on the day.
    private final ZonedDateTime now = ZonedDateTime.now(ZoneId.systemDefault());

    DateFilter() {
        super("date");
    }

    @Override
    public Object apply(Object value, TemplateContext context, Object... arguments) {
        String text = asString(value, context).strip();
        if (text.isEmpty()) {
            return text;
        }
        try {
            return TimestampFormats.strftime(asString(get(0, arguments), context), read(text));
        } catch (UsageException e) {
            throw new IllegalArgumentException(e.getMessage()); // The compiler names the line instead.
        }
    }

    private ZonedDateTime read(String text) {
        if (text.equalsIgnoreCase("now") || text.equalsIgnoreCase("today")) {
            return now;
        }
        return text.matches("-?[0-9]+")
                ? Instant.ofEpochSecond(Long.parseLong(text)).atZone(now.getZone())
                : parse(text);
    }

    private ZonedDateTime parse(String text) {
        TemporalAccessor parts = TEXT.parse(text);
        return LocalDateTime.from(parts).atZone(requireNonNullElse(parts.query(TemporalQueries.zone()), now.getZone()));
    }
}
