package dev.millrace.formats.infer;

import static java.util.Objects.requireNonNullElse;

import dev.millrace.core.format.ReadOptions;
import dev.millrace.core.type.DataType;
import dev.millrace.core.type.Field;
import dev.millrace.formats.parse.Notation;
import dev.millrace.formats.parse.Notation.DateOrder;
import dev.millrace.formats.parse.Notation.Numbers;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/// Chooses the types of a file's columns for `copy`. No type is chosen that would change a value, and a column whose
/// values all have two readings stays text.
public final class Typing {
    private static final int INTEGERS = Kind.bits(Kind.SMALL_INTEGER, Kind.INT64, Kind.UINT64);
    private static final int EXACT = INTEGERS | Kind.LONG_DECIMAL.bit;
    private static final int INEXACT = Kind.bits(Kind.EXPONENT, Kind.DOUBTFUL_FLOAT);
    private static final int EITHER = EXACT | INEXACT | Kind.bits(Kind.POINT_OR_THOUSANDS, Kind.COMMA_OR_THOUSANDS);
    private static final int WITH_POINT =
            EITHER | Kind.bits(Kind.FLOAT, Kind.DECIMAL_POINT, Kind.GROUPED_DECIMAL, Kind.COMMA_GROUPS);
    private static final int WITH_COMMA = EITHER | Kind.bits(Kind.DECIMAL_COMMA, Kind.OTHER_GROUPS);
    private static final int DATES = Kind.bits(Kind.DATE, Kind.DATE_TIME, Kind.FINE_DATE_TIME, Kind.DAY_OR_MONTH_FIRST);
    private static final int DIGITS_PER_UNIT = 3;

    private final ReadOptions stated;
    private final List<ColumnEvidence> columns;
    private final String delimiter;
    private final boolean anyPoint;
    private final boolean anyComma;

    /// @param columns all of the file's, since one may show what the marks in another mean
    /// @param delimiter empty for JSON, which spells null and numbers in one way
    public Typing(ReadOptions stated, List<ColumnEvidence> columns, String delimiter) {
        this.stated = stated;
        this.columns = columns;
        this.delimiter = delimiter;
        this.anyPoint = columns.stream()
                .anyMatch(seen -> seen.only(WITH_POINT) && seen.has(Kind.DECIMAL_POINT, Kind.GROUPED_DECIMAL));
        this.anyComma = columns.stream().anyMatch(seen -> seen.only(WITH_COMMA) && seen.has(Kind.DECIMAL_COMMA));
    }

    public InferredColumn column(String name, ColumnEvidence seen) {
        Notation notation = notation(seen);
        DataType type = type(seen, notation);
        Field target = stated.sampling().target(name).orElse(null);
        if (target != null && holdsText(target.type()) && !seen.has(Kind.NESTED)) {
            // Where there can be no null, an empty field is the empty string.
            var text = new Field(
                    name,
                    DataType.STRING,
                    target.nullable()
                            || delimiter.isEmpty()
                            || !stated.sampling().forTable());
            return new InferredColumn(text, Notation.STANDARD, "", null);
        }
        if (type instanceof DataType.DateTime own
                && target != null
                && target.type() instanceof DataType.DateTime zoned) {
            type = new DataType.DateTime(own.precision(), zoned.zone());
        }
        boolean respelled = !notation.equals(new Notation(Numbers.PLAIN, DateOrder.YEAR_FIRST, notation.nullWords()))
                || !seen.nullWords.isEmpty()
                || seen.blankText
                || (seen.empty && delimiter.equals("\t"));
        // A table reads text by its own types, which a guess could only get in the way of.
        if (type instanceof DataType.Text || (stated.sampling().forTable() && !respelled && !seen.has(Kind.NESTED))) {
            return new InferredColumn(
                    new Field(name, DataType.STRING, true),
                    Notation.STANDARD,
                    seen.example,
                    type instanceof DataType.Text ? doubt(seen) : null);
        }
        return new InferredColumn(new Field(name, type, true), notation, seen.example, null);
    }

    private static boolean holdsText(DataType type) {
        return type instanceof DataType.Text || type instanceof DataType.FixedText;
    }

    /// How the values are written, for a column of any type but text.
    public Notation notation(ColumnEvidence seen) {
        return new Notation(numbers(seen), dates(seen), stated.nullText() == null && !delimiter.isEmpty());
    }

    private Numbers numbers(ColumnEvidence seen) {
        Boolean comma = stated.decimalComma();
        if (comma == null) {
            // Between commas, or beside decimal points, "1,2" is as likely a list.
            boolean shown = seen.has(Kind.DECIMAL_COMMA) || (anyComma && seen.has(Kind.COMMA_OR_THOUSANDS));
            if (shown && !anyPoint && !delimiter.equals(",")) {
                return Numbers.DECIMAL_COMMA;
            }
            boolean grouped = seen.has(Kind.GROUPED_DECIMAL)
                    || (seen.has(Kind.DECIMAL_POINT) && seen.has(Kind.COMMA_OR_THOUSANDS, Kind.COMMA_GROUPS));
            return grouped ? Numbers.GROUPED : Numbers.PLAIN;
        }
        return comma ? Numbers.DECIMAL_COMMA : Numbers.GROUPED;
    }

    private DateOrder dates(ColumnEvidence seen) {
        Boolean dayFirst = stated.dayFirst();
        if (dayFirst == null && seen.has(Kind.DAY_FIRST) == seen.has(Kind.MONTH_FIRST)) {
            return DateOrder.YEAR_FIRST;
        }
        return requireNonNullElse(dayFirst, seen.has(Kind.DAY_FIRST)) ? DateOrder.DAY_FIRST : DateOrder.MONTH_FIRST;
    }

    private DataType type(ColumnEvidence seen, Notation notation) {
        if (seen.has(Kind.NESTED)) {
            return DataType.JSON;
        }
        if (seen.only(Kind.BOOL)) {
            return DataType.BOOL;
        }
        int dates = switch (notation.dates()) {
            case YEAR_FIRST -> DATES & ~Kind.DAY_OR_MONTH_FIRST.bit;
            case DAY_FIRST -> DATES | Kind.DAY_FIRST.bit;
            case MONTH_FIRST -> DATES | Kind.MONTH_FIRST.bit;
        };
        return seen.only(dates) ? timeType(seen) : numberType(seen, notation.numbers());
    }

    private static DataType timeType(ColumnEvidence seen) {
        if (!seen.has(Kind.DATE_TIME, Kind.FINE_DATE_TIME)) {
            return DataType.DATE;
        }
        int finest = ColumnEvidence.FINEST.precision();
        int precision = Math.min(finest, Math.ceilDiv(seen.fineDigits, DIGITS_PER_UNIT) * DIGITS_PER_UNIT);
        return precision < finest || ClickHouseTypes.fitsNanoseconds(seen)
                ? new DataType.DateTime(precision, ZoneOffset.UTC)
                : DataType.STRING;
    }

    private DataType numberType(ColumnEvidence seen, Numbers numbers) {
        int groups = switch (numbers) {
            case PLAIN -> 0;
            case GROUPED -> Kind.bits(Kind.COMMA_OR_THOUSANDS, Kind.COMMA_GROUPS);
            case DECIMAL_COMMA -> Kind.bits(Kind.POINT_OR_THOUSANDS, Kind.OTHER_GROUPS);
        };
        int allowed = switch (numbers) {
            case PLAIN ->
                WITH_POINT
                        & ~Kind.bits(Kind.COMMA_OR_THOUSANDS, Kind.COMMA_GROUPS, Kind.GROUPED_DECIMAL)
                        & ~(pointMayGroup(seen) ? Kind.POINT_OR_THOUSANDS.bit : 0);
            case GROUPED -> WITH_POINT;
            case DECIMAL_COMMA -> WITH_COMMA;
        };
        boolean codes = seen.has(Kind.EXPONENT) && seen.only(INTEGERS | INEXACT);
        if (!seen.only(allowed) || seen.only(INEXACT) || codes) {
            return DataType.STRING;
        }
        if (seen.only(INTEGERS | groups)) {
            return requireNonNullElse(seen.integerType(groups), DataType.STRING);
        }
        if (!seen.has(Kind.INT64, Kind.UINT64, Kind.LONG_DECIMAL)) {
            return DataType.FLOAT64;
        }
        // With points between thousands, what was measured as a fraction may belong to the whole.
        int digits = seen.wholeDigits + seen.scale + (numbers == Numbers.PLAIN ? 0 : DIGITS_PER_UNIT);
        return digits <= DataType.Decimal.MAX_PRECISION && !seen.has(Kind.EXPONENT, Kind.DOUBTFUL_FLOAT)
                ? new DataType.Decimal(DataType.Decimal.MAX_PRECISION, seen.scale)
                : DataType.STRING;
    }

    /// Whether `1.234` could be a thousand and more, as it is where commas are decimal.
    private boolean pointMayGroup(ColumnEvidence seen) {
        return !seen.has(Kind.DECIMAL_POINT, Kind.FLOAT, Kind.LONG_DECIMAL)
                && (anyComma || (delimiter.equals(";") && !anyPoint));
    }

    private @Nullable String doubt(ColumnEvidence seen) {
        if (seen.only(DATES) && seen.has(Kind.DAY_OR_MONTH_FIRST)) {
            return "--date-order";
        }
        boolean twoReadings = seen.only(EITHER) && seen.has(Kind.POINT_OR_THOUSANDS, Kind.COMMA_OR_THOUSANDS);
        return twoReadings && stated.decimalComma() == null ? "--decimal-mark" : null;
    }

    /// The words that stand for missing values among those of typed columns.
    public Set<String> nullWords() {
        Set<String> words = new TreeSet<>();
        columns.stream().filter(ColumnEvidence::looksTyped).forEach(seen -> words.addAll(seen.nullWords));
        return words;
    }

    /// The word that is null in columns of text too, if any. `NA` may be Namibia, unless all other text is in quotes.
    public @Nullable String nullText() {
        Set<String> words = nullWords();
        String word = words.size() == 1 ? words.iterator().next() : null;
        boolean certain = "NULL".equalsIgnoreCase(word)
                || (columns.stream().anyMatch(ColumnEvidence::isText)
                        && columns.stream().noneMatch(seen -> seen.bareText));
        return certain ? word : null;
    }
}
