package dev.millrace.formats.csv.read;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.millrace.core.batch.Column;
import dev.millrace.core.bytes.Words;
import dev.millrace.core.format.ChunkParser;
import dev.millrace.core.format.InputFormat;
import dev.millrace.core.runtime.JobContext;
import dev.millrace.core.runtime.Meter;
import dev.millrace.core.type.DataType;
import dev.millrace.core.type.Field;
import dev.millrace.core.type.Schema;
import dev.millrace.formats.csv.CsvDialect;
import dev.millrace.formats.parse.Notation;
import dev.millrace.formats.parse.ValueParser;
import dev.millrace.formats.scan.Kernel;
import dev.millrace.formats.scan.Kernels;
import dev.millrace.formats.scan.Seams;
import dev.millrace.formats.value.TimestampFormat;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// Delimited text as an input format.
///
/// @param declared the columns; null makes each field a nullable string, named by its place
/// @param timestamps by column name, for DateTime columns that are not spelled in the standard way
/// @param optionNames how the user would spell each setting, for error messages; one that is missing is not suggested
/// @param allowed what is read as ClickHouse reads it, rather than refused or kept
/// @param inferred whether the types are guesses, which may not change a value
public record CsvInput(
        @Nullable Schema declared,
        CsvDialect dialect,
        Layout layout,
        Nulls nulls,
        Map<String, TimestampFormat> timestamps,
        Map<Option, String> optionNames,
        Set<Leniency> allowed,
        boolean inferred,
        Habits habits)
        implements InputFormat {
    /// A default is zero or the empty string, and serves only in a column that cannot be null.
    public enum Leniency {
        EMPTY_AS_DEFAULT,
        NULL_AS_DEFAULT,
        /// For the fields that a short record lacks.
        MISSING_AS_DEFAULT,
        /// A header may name further columns, which are dropped.
        UNKNOWN_COLUMNS,
        /// A dialect that trims spaces trims tabs too.
        TABS_AS_PADDING
    }

    /// What stands at the top of each object, and how records map to columns.
    ///
    /// @param skipLines physical lines to drop first, whatever they hold
    /// @param optionalColumns whether missing fields at the end of a record are null
    /// @param extraColumns whether fields after the last column are dropped
    /// @param trailingDelimiter whether an object may end all its records with a delimiter
    public record Layout(
            int skipLines, Header header, boolean optionalColumns, boolean extraColumns, boolean trailingDelimiter)
            implements Serializable {
        public Layout(int skipLines, Header header, boolean optionalColumns, boolean extraColumns) {
            this(skipLines, header, optionalColumns, extraColumns, false);
        }
    }

    /// What the first record is.
    public enum Header {
        /// Data.
        NONE,
        /// Names if it spells the columns' names, else data.
        DETECT,
        /// Names, which may differ from the columns' own as long as none is in another column's place.
        PRESENT,
        /// The columns' names, in any order.
        NAMES,
        /// The columns' names, followed by a record of their types.
        NAMES_AND_TYPES,
        /// The names of some of the columns, in any order, as [HeaderNames] makes them. The others are null.
        SOME_NAMES;

        boolean isCertain() {
            return this != NONE && this != DETECT;
        }

        int maxRows() {
            return this == NONE ? 0 : this == NAMES_AND_TYPES ? 2 : 1;
        }
    }

    /// Which fields are null.
    ///
    /// @param text the spelling of null, if there is one
    /// @param textInQuotes whether `text` is null in quotes too
    /// @param bareEmpty whether an empty field without quotes is null; in a String that cannot be null it is empty
    /// @param blankNumbers whether any blank field is null in a column that is not text, in quotes or not
    public record Nulls(@Nullable String text, boolean textInQuotes, boolean bareEmpty, boolean blankNumbers)
            implements Serializable {
        public Nulls(@Nullable String text, boolean textInQuotes, boolean bareEmpty) {
            this(text, textInQuotes, bareEmpty, false);
        }

        /// Whether no parser of numbers or times could take null for a value.
        boolean isNoValue() {
            return text == null || Notation.nullWord(bytes(), 0, bytes().length) != null;
        }

        byte[] bytes() {
            return requireNonNullElse(text, "").getBytes(UTF_8);
        }
    }

    /// The settings that error messages suggest.
    public enum Option {
        DELIMITER,
        QUOTE,
        ESCAPE,
        NULL_TEXT,
        SKIP_LINES,
        HEADER,
        NO_HEADER,
        CHARSET,
        TRIM,
        STRAY_QUOTES,
        MAX_QUOTED_CHARS,
        OPTIONAL_COLUMNS,
        EXTRA_COLUMNS,
        UNKNOWN_COLUMNS,
        EMPTY_AS_DEFAULT,
        NULL_AS_DEFAULT,
        /// Where types are declared in the notation of [Schema#parse].
        SCHEMA
    }

    public CsvInput {
        timestamps = Map.copyOf(timestamps);
        optionNames = Map.copyOf(optionNames);
        allowed = Set.copyOf(allowed);
    }

    public CsvInput(
            @Nullable Schema declared,
            CsvDialect dialect,
            Layout layout,
            Nulls nulls,
            Map<String, TimestampFormat> timestamps,
            Map<Option, String> optionNames) {
        this(declared, dialect, layout, nulls, timestamps, optionNames, Set.of(), false);
    }

    public CsvInput(
            @Nullable Schema declared,
            CsvDialect dialect,
            Layout layout,
            Nulls nulls,
            Map<String, TimestampFormat> timestamps,
            Map<Option, String> optionNames,
            Set<Leniency> allowed,
            boolean inferred) {
        this(declared, dialect, layout, nulls, timestamps, optionNames, allowed, inferred, Habits.NONE);
    }

    /// The name of a column that has none of its own.
    public static String positionalName(int field) {
        return "c" + (field + 1);
    }

    public static List<String> positionalNames(int count) {
        return IntStream.range(0, count).mapToObj(CsvInput::positionalName).toList();
    }

    /// A nullable string for each name.
    public static Schema textColumns(List<String> names) {
        return new Schema(names.stream()
                .map(name -> new Field(name, DataType.STRING, true))
                .toList());
    }

    /// The same format for other columns.
    public CsvInput with(@Nullable Schema schema, Header header) {
        var changed = new Layout(
                layout.skipLines, header, layout.optionalColumns, layout.extraColumns, layout.trailingDelimiter);
        return new CsvInput(schema, dialect, changed, nulls, timestamps, optionNames, allowed, inferred, habits);
    }

    /// The same format for columns whose types are guesses.
    public CsvInput guessing() {
        return new CsvInput(declared, dialect, layout, nulls, timestamps, optionNames, allowed, true, habits);
    }

    public CsvInput with(Habits seen) {
        return new CsvInput(declared, dialect, layout, nulls, timestamps, optionNames, allowed, inferred, seen);
    }

    /// The same format with another spelling of null.
    public CsvInput withNullText(String text) {
        var changed = new Nulls(text, nulls.textInQuotes, nulls.bareEmpty, nulls.blankNumbers);
        return new CsvInput(declared, dialect, layout, changed, timestamps, optionNames, allowed, inferred, habits);
    }

    /// What to do about a line that is not text in UTF-8; null if it is.
    public @Nullable String encodingAdvice(byte[] line) {
        return new Hints(this).forEncoding(Arrays.copyOf(line, line.length + Words.PADDING), 0, line.length);
    }

    /// Makes the parser that fills a column.
    ValueParser parser(Field field, Column column) {
        Notation notation = habits.notations().get(field.name());
        return notation == null && !inferred
                ? ValueParser.of(field.type(), timestamps.get(field.name()), column)
                : ValueParser.of(field.type(), requireNonNullElse(notation, Notation.STANDARD), inferred, column);
    }

    boolean allows(Leniency leniency) {
        return allowed.contains(leniency);
    }

    @Override
    public Schema schema(Supplier<Head> head) {
        return declared == null ? TextColumns.of(this, head.get()) : declared;
    }

    @Override
    public boolean mayOmitColumns() {
        return layout.optionalColumns || habits.sparse();
    }

    @Override
    public void rehearse(BooleanSupplier waiting) {
        if (declared != null) {
            Rehearsal.run(declared, waiting);
        }
    }

    @Override
    public Supplier<ChunkParser> open(Schema schema, JobContext context) {
        return open(schema, allColumns(schema), context);
    }

    private static List<Integer> allColumns(Schema schema) {
        return IntStream.range(0, schema.size()).boxed().toList();
    }

    @Override
    public Supplier<ChunkParser> open(Schema schema, List<Integer> needed, JobContext context) {
        Meter meter = context.meter();
        return open(
                schema,
                needed,
                () -> {
                    if (Math.max(meter.get(Meter.Count.BYTES_EXPECTED), meter.get(Meter.Count.BYTES_READ))
                            >= Kernels.WORTH_WARMING_BYTES) {
                        Kernels.warmUp();
                    }
                    return Kernels.current();
                },
                meter);
    }

    /// @param kernels gives the kernel to use now; null leaves all to the plain scanner
    Supplier<ChunkParser> open(Schema schema, Supplier<@Nullable Kernel> kernels, Meter meter) {
        return open(schema, allColumns(schema), kernels, meter);
    }

    private Supplier<ChunkParser> open(
            Schema schema, List<Integer> needed, Supplier<@Nullable Kernel> kernels, Meter meter) {
        var seams = new Seams<>(() -> new Seam(layout.skipLines));
        return () -> new CsvParser(this, schema, needed, seams, kernels, meter);
    }
}
