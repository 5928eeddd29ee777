package dev.millrace.core.type;

import dev.millrace.core.error.UsageException;
import java.io.Serializable;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/// The type of a column's values. `toString` gives the spelling that [SchemaParser] reads.
public sealed interface DataType extends Serializable {
    DataType BOOL = new Bool();
    DataType INT64 = new Int(64, true);
    DataType FLOAT64 = new Floating(64);
    DataType STRING = new Text();
    DataType BINARY = new Binary();
    DataType DATE = new Date();
    DataType UUID = new Uuid();
    DataType JSON = new Json();

    /// Whether a type's values are written without quotes where text has them: booleans and numbers.
    static boolean isBare(DataType type) {
        return type instanceof Bool || type instanceof Int || type instanceof Floating || type instanceof Decimal;
    }

    /// True or false.
    record Bool() implements DataType {
        @Override
        public String toString() {
            return "Bool";
        }
    }

    /// An integer of 8, 16, 32 or 64 bits.
    record Int(int bits, boolean signed) implements DataType {
        public long min() {
            return signed ? -1L << (bits - 1) : 0;
        }

        /// The largest value, to be read as unsigned: it is all ones for UInt64.
        public long max() {
            return -1L >>> (Long.SIZE - bits + (signed ? 1 : 0));
        }

        @Override
        public String toString() {
            return (signed ? "Int" : "UInt") + bits;
        }
    }

    /// An IEEE 754 number of 32 or 64 bits.
    record Floating(int bits) implements DataType {
        @Override
        public String toString() {
            return "Float" + bits;
        }
    }

    /// An exact number of `precision` digits, `scale` of them after the point.
    record Decimal(int precision, int scale) implements DataType {
        public static final int MAX_PRECISION = 38;
        public static final int MAX_LONG_PRECISION = 18;

        public Decimal {
            check(precision >= 1 && precision <= MAX_PRECISION, "a Decimal has 1 to 38 digits");
            check(scale >= 0 && scale <= precision, "a Decimal's scale runs from 0 to its precision");
        }

        public boolean fitsLong() {
            return precision <= MAX_LONG_PRECISION;
        }

        @Override
        public String toString() {
            return "Decimal(" + precision + ", " + scale + ")";
        }
    }

    /// Valid UTF-8 of any length.
    record Text() implements DataType {
        @Override
        public String toString() {
            return "String";
        }
    }

    /// Valid UTF-8 of at most `length` bytes. Shorter values are kept as they are, not padded.
    record FixedText(int length) implements DataType {
        public FixedText {
            check(length >= 1, "a FixedString holds at least one byte");
        }

        @Override
        public String toString() {
            return "FixedString(" + length + ")";
        }
    }

    /// One of a list of names, each with a number.
    record Enumeration(Map<String, Integer> members) implements DataType {
        public Enumeration {
            check(Set.copyOf(members.values()).size() == members.size(), "an Enum's numbers must differ");
            members = Collections.unmodifiableMap(new LinkedHashMap<>(members));
        }

        @Override
        public String toString() {
            return members.entrySet().stream()
                    .map(member -> literal(member.getKey()) + " = " + member.getValue())
                    .collect(Collectors.joining(", ", "Enum(", ")"));
        }
    }

    /// Any bytes.
    record Binary() implements DataType {
        @Override
        public String toString() {
            return "Binary";
        }
    }

    /// A day of the years 0 to 9999 in the proleptic Gregorian calendar.
    record Date() implements DataType {
        @Override
        public String toString() {
            return "Date";
        }
    }

    /// An instant with `precision` digits after the second. Text without an offset is a time in `zone`.
    record DateTime(int precision, ZoneId zone) implements DataType {
        public DateTime {
            checkFractionDigits(precision);
        }

        @Override
        public String toString() {
            String name = literal(zone.equals(ZoneOffset.UTC) ? "UTC" : zone.getId());
            return precision == 0 ? "DateTime(" + name + ")" : "DateTime64(" + precision + ", " + name + ")";
        }
    }

    /// A time of day with `precision` digits after the second.
    record Time(int precision) implements DataType {
        public Time {
            checkFractionDigits(precision);
        }

        @Override
        public String toString() {
            return precision == 0 ? "Time" : "Time64(" + precision + ")";
        }
    }

    /// A 128-bit identifier.
    record Uuid() implements DataType {
        @Override
        public String toString() {
            return "UUID";
        }
    }

    /// One valid JSON value, with no white space between its tokens.
    record Json() implements DataType {
        @Override
        public String toString() {
            return "JSON";
        }
    }

    private static void checkFractionDigits(int precision) {
        check(precision >= 0 && precision <= 9, "a time has 0 to 9 digits after the second");
    }

    private static void check(boolean holds, String rule) {
        if (!holds) {
            throw new UsageException(rule);
        }
    }

    /// The text in quotes, as SQL spells it.
    static String literal(String text) {
        return "'" + text.replace("\\", "\\\\").replace("'", "\\'") + "'";
    }
}
