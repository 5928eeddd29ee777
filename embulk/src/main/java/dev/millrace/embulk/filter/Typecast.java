package dev.millrace.embulk.filter;

import dev.millrace.core.error.UsageException;
import dev.millrace.core.runtime.JobContext;
import dev.millrace.embulk.config.Section;
import dev.millrace.embulk.plugin.ColumnType;
import dev.millrace.embulk.plugin.TimestampOptions;
import dev.millrace.embulk.timestamp.TimestampFormats;
import dev.millrace.formats.cast.Cast;
import dev.millrace.formats.cast.ColumnCast;
import dev.millrace.formats.cast.NulledValues;
import dev.millrace.formats.parse.ValueParser;
import dev.millrace.formats.print.Spellers;
import dev.millrace.formats.print.ValueStyle;
import dev.millrace.formats.value.TimestampFormat;
import java.time.LocalDate;
import java.time.ZoneOffset;
/// Converts a column with the exact casts that SQL's inserts use.
///
/// @param name of the column, for messages
/// @param format for a conversion between text and timestamps
/// @param tolerant whether a value that is none of the new type becomes null. One that would be cut or rounded never
///     does: Embulk keeps most of it, so to lose all of it would be worse.

record Typecast(String name, ColumnType from, ColumnType to, TimestampFormat format, boolean tolerant)
        implements Change {
    static final TimestampOptions USUAL =
            new TimestampOptions(TimestampFormats.NANOS_PATTERN, ZoneOffset.UTC, LocalDate.EPOCH);

    /// The timestamp defaults of a filter.
    static TimestampOptions timestamps(Section filter) {
        return USUAL.withDefaults(filter);
    }

    /// The same conversion of values of another type.
    Typecast from(ColumnType other) {
        return new Typecast(name, other, to, format, tolerant);
    }

    /// Makes the cast of one thread. Throws a `UsageException` if no value could be converted.
    Cast cast() {
        Cast values = Cast.from(from.type());
        if (from == ColumnType.STRING && to == ColumnType.TIMESTAMP) {
            return values.parsed(to.type(), column -> ValueParser.of(to.type(), format, column));
        }
        if (to == ColumnType.STRING && from == ColumnType.TIMESTAMP) {
            return values.spelled(to.type(), Spellers.of(format));
        }
        if (to == ColumnType.STRING && from == ColumnType.DOUBLE) {
            return values.printed(ValueStyle.Numbers.JAVA);
        }
        try {
            return values.to(to.type());
        } catch (UsageException e) {
            throw new UsageException("a " + from.label() + " cannot be cast to a " + to.label(), e);
        }
    }

    @Override
    public Step start(JobContext context, Cast.Failures refusals) {
        return step(cast(), context, refusals);
    }

    /// Applies a chain around [#cast].
    Step step(Cast chain, JobContext context, Cast.Failures refusals) {
        boolean wouldCut = from != ColumnType.STRING && to != ColumnType.BOOLEAN;
        String remedy = wouldCut
                ? "to cut or round it, use a sql filter"
                : "to store null instead, set the filter's stop_on_invalid_record: false";
        Cast advised = Cast.from(chain.source()).then(chain, remedy);
        var cast = new ColumnCast(name, to.label(), advised, tolerant && !wouldCut ? NulledValues.of(context) : null);
        return (column, rows) -> cast.apply(column, rows, refusals);
    }
}
