package dev.millrace.sql.function;

import static java.util.Objects.requireNonNullElse;

import dev.millrace.core.batch.BytesColumn;
import dev.millrace.core.batch.Column;
import dev.millrace.core.bytes.ByteOutput;
import dev.millrace.core.error.JobException;
import dev.millrace.core.error.Messages;
import dev.millrace.core.error.UsageException;
import dev.millrace.core.type.DataType;
import dev.millrace.formats.cast.Cast;
import dev.millrace.formats.print.ValueStyle;
import dev.millrace.sql.syntax.Position;
import dev.millrace.sql.type.Kind;
import dev.millrace.sql.type.SqlType;
import java.math.BigInteger;
import java.time.ZoneOffset;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// Converts scalars without loss, with the code that reads and writes files. A literal is converted at once.
final class ExactCasts {
    private final Context context;
    private final Position at;

    ExactCasts(Context context, Position at) {
        this.context = context;
        this.at = at;
    }

    /// @param subject what an error says cannot be converted, such as `column 'a'`; null for NULL instead of an error
    Value convert(Value value, SqlType type, @Nullable String subject) {
        DataType from = context.data(value.type());
        DataType to = context.data(type);
        try {
            Value folded = folded(value, type);
            if (folded != null) {
                return folded;
            }
            route(from, to);
        } catch (UsageException _) {
            throw at.error("cannot convert " + requireNonNullElse(subject, "a value") + " from " + value.type() + " to "
                    + type);
        }
        String target = type.bare().toString();
        Supplier<Routine.Kernel> kernels = () -> {
            Cast cast = route(from, to);
            return batch -> cast.apply(batch.column(0), batch.rows(), (row, fault) -> {
                if (subject != null) {
                    throw new JobException("cannot convert " + subject + " to " + target + ": "
                            + Messages.quote(Spellings.of(from, batch.column(0), row)) + " " + fault.problem());
                }
            });
        };
        return context.routine(
                List.of(ExactCasts.class, target, String.valueOf(subject)), type, kernels, List.of(value));
    }

    private static Cast route(DataType from, DataType to) {
        boolean printed = from instanceof DataType.Decimal && Cast.isText(to);
        return (printed ? Cast.from(from).printed(ValueStyle.Numbers.CLICKHOUSE) : Cast.from(from)).to(to);
    }

    /// Returns null unless the value is a literal that can be converted. A bad one fails only if a row reaches it.
    @Nullable
    Value folded(Value value, SqlType type) {
        DataType to = context.data(type);
        Object constant = value.constant();
        // A number is read as it was written, so 0.1 suits a Decimal and a Float32.
        boolean spelled = constant instanceof Literals.Real && (Kind.DECIMAL.has(type) || Kind.FLOAT.has(type));
        Object given = constant instanceof Literals.Real(double real, String text)
                ? (spelled ? text : (Object) real)
                : constant;
        if (given == null || to instanceof DataType.Binary || to instanceof DataType.Time) {
            return null;
        }
        DataType from = spelled ? DataType.STRING : context.data(value.type());
        Column column = Column.of(from);
        var bytes = new ByteOutput();
        column.reset(1);
        Row.store(given, column, 0, bytes);
        if (column instanceof BytesColumn spans) {
            spans.setData(bytes.reserve(0));
        }
        Column converted = route(from, to).apply(column, 1, (_, _) -> {});
        if (converted.isNull(0)) {
            return null;
        }
        String text = Spellings.of(
                to instanceof DataType.DateTime time ? new DataType.DateTime(time.precision(), ZoneOffset.UTC) : to,
                converted,
                0);
        return switch (to) {
            case DataType.Int _ -> Literals.integer(new BigInteger(text), type);
            case DataType.Text _ -> Literals.string(text).as(type);
            default -> Value.of(type, Sql.cast(Sql.string(text), type));
        };
    }
}
