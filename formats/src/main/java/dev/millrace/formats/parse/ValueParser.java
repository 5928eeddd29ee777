package dev.millrace.formats.parse;

import dev.millrace.core.batch.BytesColumn;
import dev.millrace.core.batch.Column;
import dev.millrace.core.batch.DoubleColumn;
import dev.millrace.core.batch.InstantColumn;
import dev.millrace.core.batch.Int128Column;
import dev.millrace.core.batch.LongColumn;
import dev.millrace.core.type.DataType;
import dev.millrace.formats.value.BadValue;
import dev.millrace.formats.value.TimestampFormat;
import org.jspecify.annotations.Nullable;

/// Fills one column of one worker's batch. The usual spelling of a type has a tight loop; all else, and every
/// explanation of a fault, is left to the method that takes a single value.
public abstract class ValueParser {
    ValueParser() {}

    /// @param format the spelling of a DateTime column, if it is not the standard one
    public static ValueParser of(DataType type, @Nullable TimestampFormat format, Column column) {
        return switch (type) {
            case DataType.Bool _ -> new BoolParser((LongColumn) column);
            case DataType.Int integer -> new IntegerParser(integer, (LongColumn) column, false);
            case DataType.Floating floating -> new FloatParser(floating, (DoubleColumn) column);
            case DataType.Decimal decimal -> new DecimalParser(decimal, column);
            case DataType.Text _, DataType.FixedText _, DataType.Binary _ -> new TextParser(type, (BytesColumn) column);
            case DataType.Enumeration members -> new EnumParser(members, (BytesColumn) column);
            case DataType.Date _ -> new DateParser((LongColumn) column, Notation.DateOrder.YEAR_FIRST);
            case DataType.DateTime dateTime ->
                format == null
                        ? new DateTimeParser(dateTime, (InstantColumn) column, true, Notation.DateOrder.YEAR_FIRST)
                        : new FormattedParser(format.newParser(), (InstantColumn) column);
            case DataType.Time time -> new TimeParser(time, (LongColumn) column);
            case DataType.Uuid _ -> new UuidParser((Int128Column) column);
            case DataType.Json _ -> new JsonParser((BytesColumn) column);
        };
    }

    /// Reads values that may be written in another way than the standard one.
    ///
    /// @param inferred whether the type is a guess, which must refuse a value that it would change
    public static ValueParser of(DataType type, Notation notation, boolean inferred, Column column) {
        ValueParser parser = switch (type) {
            case DataType.Date _ -> new DateParser((LongColumn) column, notation.dates());
            case DataType.DateTime dateTime ->
                new DateTimeParser(dateTime, (InstantColumn) column, true, notation.dates());
            case DataType.Int integer -> new IntegerParser(integer, (LongColumn) column, inferred);
            default -> of(type, null, column);
        };
        if (inferred && (DataType.isBare(type) || type instanceof DataType.DateTime)) {
            parser = new InferredParser(type, parser, column);
        }
        if (notation.numbers() != Notation.Numbers.PLAIN && DataType.isBare(type) && !(type instanceof DataType.Bool)) {
            parser = new LocalNumberParser(notation.numbers() == Notation.Numbers.DECIMAL_COMMA, parser);
        }
        return notation.nullWords() && !(column instanceof BytesColumn) ? new NullWordParser(parser, column) : parser;
    }

    /// Reads a column whose type was inferred, and refuses a value that the type would change.
    public static ValueParser ofInferred(DataType type, Column column) {
        return of(type, Notation.STANDARD, true, column);
    }

    /// Reads only what the clocks of the type's zone show, and refuses an offset or a Unix time.
    public static ValueParser ofLocalTime(DataType.DateTime type, Column column) {
        return new DateTimeParser(type, (InstantColumn) column, false, Notation.DateOrder.YEAR_FIRST);
    }

    /// Starts a batch whose spans all lie in `data`.
    public void begin(byte[] data) {}

    /// Whether any text, even an empty or padded one, stands for itself. Otherwise spaces around it mean nothing.
    public boolean takesTextAsItIs() {
        return false;
    }

    /// Converts rows for as long as they are spelled in the usual way, and returns the first that is not, or `to`.
    public int parseUsual(Spans spans, int from, int to) {
        byte[] data = spans.data();
        for (int row = from, index = spans.index(from); row < to; row++, index += spans.stride()) {
            int start = spans.starts()[index];
            int end = spans.ends()[index];
            if (start == end || isPadding(data[start]) || isPadding(data[end - 1])) {
                return row;
            }
            try {
                parse(data, start, end, row);
            } catch (BadValue _) {
                return row;
            }
        }
        return to;
    }

    public static boolean isPadding(byte character) {
        return character == ' ' || character == '\t';
    }

    /// The start of a span without the spaces and tabs that it starts with.
    public static int skipPadding(byte[] data, int start, int end) {
        int first = start;
        while (first < end && isPadding(data[first])) {
            first++;
        }
        return first;
    }

    /// The end of a span without the spaces and tabs that it ends in.
    public static int trimPadding(byte[] data, int start, int end) {
        int limit = end;
        while (start < limit && isPadding(data[limit - 1])) {
            limit--;
        }
        return limit;
    }

    /// Converts one value in any accepted spelling, or throws [BadValue].
    public abstract void parse(byte[] data, int start, int end, int row);

    private static final class FormattedParser extends ValueParser {
        private final TimestampFormat.Parser parser;
        private final InstantColumn column;

        FormattedParser(TimestampFormat.Parser parser, InstantColumn column) {
            this.parser = parser;
            this.column = column;
        }

        @Override
        public void parse(byte[] data, int start, int end, int row) {
            parser.parse(data, start, end, column, row);
        }
    }
}
