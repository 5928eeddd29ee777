package dev.millrace.formats.cast;

import dev.millrace.core.batch.Column;
import dev.millrace.core.batch.InstantColumn;
import dev.millrace.core.bytes.ByteOutput;
import dev.millrace.core.error.JobException;
import dev.millrace.core.error.Messages;
import dev.millrace.formats.print.Spellers;
import dev.millrace.formats.print.ValueStyle;
import dev.millrace.formats.value.BadValue;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/// Applies a [Cast] to a named column, for one thread, and tells the user of the values that it refuses.
public final class ColumnCast {
    private final String name;
    private final String targetName;
    private final Cast cast;
    private final @Nullable NulledValues nulled;
    private int failures;

    /// @param targetName the resulting type as the user knows it
    /// @param nulled counts refused values, which then become null; without it, the first fails the job
    public ColumnCast(String name, String targetName, Cast cast, @Nullable NulledValues nulled) {
        this.name = name;
        this.targetName = targetName;
        this.cast = cast;
        this.nulled = nulled;
    }

    /// Returns the converted rows, which are valid until the next call and for as long as `column` is.
    public Column apply(Column column, int rows) {
        return apply(column, rows, (_, fault) -> {
            String remedy = fault.remedy() == null ? "" : "; " + fault.remedy();
            throw new JobException("cannot convert column " + Messages.quote(name) + " to " + targetName + ": "
                    + fault.problem() + remedy);
        });
    }

    /// @param refusals hears of the values that would otherwise fail the job, with a problem that starts with the value
    public Column apply(Column column, int rows, Cast.Failures refusals) {
        failures = 0;
        Column converted = cast.apply(column, rows, (row, fault) -> {
            if (nulled == null) {
                refusals.accept(row, new BadValue(describe(column, row, fault), fault.remedy()));
            } else if (failures++ == 0) {
                nulled.offerExample(name, () -> describe(column, row, fault));
            }
        });
        if (nulled != null && failures > 0) {
            nulled.add(name, failures);
        }
        return converted;
    }

    private String describe(Column column, int row, BadValue fault) {
        return show(column, row) + " " + fault.problem();
    }

    private String show(Column column, int row) {
        if (column instanceof InstantColumn instants) {
            // The ordinary spelling has none for the years that an instant may be refused for.
            return Messages.quote(Instant.ofEpochSecond(instants.seconds()[row], instants.nanos()[row])
                    .toString());
        }
        var text = new ByteOutput();
        Spellers.of(cast.source(), ValueStyle.Numbers.STANDARD).spell(column, row, text);
        return Messages.quote(text.array(), 0, text.size());
    }
}
