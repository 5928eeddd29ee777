package dev.millrace.formats.cast;

import dev.millrace.core.batch.BytesColumn;
import dev.millrace.core.batch.Column;
import dev.millrace.core.batch.DoubleColumn;
import dev.millrace.core.batch.InstantColumn;
import dev.millrace.core.batch.Int128Column;
import dev.millrace.core.batch.LongColumn;
import dev.millrace.core.type.DataType;
import dev.millrace.formats.parse.ValueParser;
import dev.millrace.formats.print.ColumnPrinter;
import dev.millrace.formats.print.Respelling.Speller;
import dev.millrace.formats.print.Spellers;
import dev.millrace.formats.print.ValuePrinter;
import dev.millrace.formats.print.ValuePrinters;
import dev.millrace.formats.print.ValueStyle;
import dev.millrace.formats.value.BadValue;
import java.util.function.Function;

/// A chain of steps that converts columns, for one thread. Each method that adds a step returns a longer chain.
///
/// Null stays null, and no step changes the column that it is given. A chain that only checks or renames its type
/// returns that very column.
public final class Cast {
    /// Hears of each value that cannot be converted. Unless it throws, the value becomes null.
    public interface Failures {
        void accept(int row, BadValue fault);
    }

    /// Throws a [BadValue] unless a value, which is not null, may pass.
    public interface Rule {
        void check(Column column, int row);
    }

    /// Stores a value, which is not null, in the same row of another column, or throws a [BadValue].
    public interface Mapper {
        void convert(Column from, Column to, int row);
    }

    interface Step {
        Column apply(Column column, int rows, Failures failures);
    }

    private final DataType source;
    private final DataType type;
    private final Step step;

    private Cast(DataType source, DataType type, Step step) {
        this.source = source;
        this.type = type;
        this.step = step;
    }

    /// Starts a chain that does nothing yet.
    public static Cast from(DataType source) {
        return new Cast(source, source, (column, _, _) -> column);
    }

    /// Whether values of the type are text, which a parser can read as any other type.
    public static boolean isText(DataType type) {
        return type instanceof DataType.Text
                || type instanceof DataType.FixedText
                || type instanceof DataType.Enumeration;
    }

    /// Copies one value between columns of one class. Text stays where it is, so `to` takes the array of `from`.
    public static void copy(Column from, int fromRow, Column to, int row) {
        switch (to) {
            case LongColumn longs -> longs.values()[row] = ((LongColumn) from).values()[fromRow];
            case DoubleColumn doubles -> doubles.values()[row] = ((DoubleColumn) from).values()[fromRow];
            case Int128Column wide -> {
                wide.highs()[row] = ((Int128Column) from).highs()[fromRow];
                wide.lows()[row] = ((Int128Column) from).lows()[fromRow];
            }
            case InstantColumn instants -> {
                instants.seconds()[row] = ((InstantColumn) from).seconds()[fromRow];
                instants.nanos()[row] = ((InstantColumn) from).nanos()[fromRow];
            }
            case BytesColumn spans -> {
                spans.setData(((BytesColumn) from).data());
                spans.starts()[row] = ((BytesColumn) from).starts()[fromRow];
                spans.ends()[row] = ((BytesColumn) from).ends()[fromRow];
            }
        }
    }

    /// The type that goes in.
    public DataType source() {
        return source;
    }

    /// The type that comes out.
    public DataType type() {
        return type;
    }

    /// Returns the converted rows, which are valid until the next call and for as long as `column` is.
    public Column apply(Column column, int rows, Failures failures) {
        return step.apply(column, rows, failures);
    }

    /// Converts exactly. Throws a `UsageException` if no value of the present type could be converted.
    public Cast to(DataType target) {
        return Routes.between(this, target);
    }

    /// As [#to], with the remedy to offer for any value that this conversion refuses.
    public Cast to(DataType target, String remedy) {
        return then(from(type).to(target), remedy);
    }

    /// Appends a chain that starts at the present type, with the remedy to offer for any value that it refuses.
    public Cast then(Cast next, String remedy) {
        return then(
                next.type,
                (column, rows, failures) -> next.apply(
                        column, rows, (row, fault) -> failures.accept(row, new BadValue(fault.problem(), remedy))));
    }

    /// Takes the values for those of another type that is held in the same way, and that has them all.
    public Cast as(DataType target) {
        return new Cast(source, target, step);
    }

    public Cast checked(Rule rule) {
        return then(type, new Checking(type, rule));
    }

    public Cast mapped(DataType target, Mapper mapper) {
        return then(target, new Filling(Column.of(target), mapper));
    }

    /// @param target one of the types that are held as bytes
    public Cast spelled(DataType target, Speller speller) {
        return then(target, new Spelling(speller));
    }

    /// Converts to a String, with numbers in the given style.
    public Cast printed(ValueStyle.Numbers numbers) {
        ValuePrinter values = new ValuePrinters(numbers, ValuePrinters.NonFinite.BARE).of(type);
        if (values == null) {
            return to(DataType.STRING);
        }
        var whole = new ColumnPrinter(values);
        var careful = new Spelling(Spellers.of(values));
        return then(DataType.STRING, (column, rows, failures) -> {
            try {
                return whole.print(column, rows);
            } catch (BadValue _) {
                return careful.apply(column, rows, failures);
            }
        });
    }

    /// Reads text, or any other type that is held as bytes.
    ///
    /// @param parser makes the parser that fills a column
    public Cast parsed(DataType target, Function<Column, ValueParser> parser) {
        Column values = Column.of(target);
        return then(target, new Parsing(values, parser.apply(values)));
    }

    private Cast then(DataType target, Step next) {
        return new Cast(
                source, target, (column, rows, failures) -> next.apply(apply(column, rows, failures), rows, failures));
    }
}
