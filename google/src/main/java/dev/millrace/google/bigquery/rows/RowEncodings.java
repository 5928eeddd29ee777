package dev.millrace.google.bigquery.rows;

import dev.millrace.core.error.Messages;
import dev.millrace.core.error.UsageException;
import dev.millrace.core.file.Encoding;
import dev.millrace.core.format.OutputFormat;
import dev.millrace.core.type.DataType;
import dev.millrace.core.type.Field;
import dev.millrace.core.type.Schema;
import dev.millrace.formats.avro.write.AvroOutput;
import dev.millrace.formats.csv.write.CsvOutput;
import dev.millrace.formats.gzip.Gzip;
import dev.millrace.formats.json.write.NdjsonOutput;
import dev.millrace.formats.print.ValueStyle;
import dev.millrace.google.bigquery.schema.ColumnType;
import dev.millrace.google.bigquery.schema.TableColumn;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/// Chooses how rows become the files of a load job.
///
/// The job must give the schema of the mapped columns, `useAvroLogicalTypes`, NUMERIC and BIGNUMERIC as
/// `decimalTargetTypes` and, for CSV, `preserveAsciiControlCharacters` and `allowQuotedNewlines`.
public final class RowEncodings {
    /// Spells `NaN` and `Infinity` as BigQuery does, and no float as if it were an integer.
    private static final ValueStyle STYLE = new ValueStyle(ValueStyle.Numbers.JAVA, Map.of());

    private static final OutputFormat CSV =
            new CsvOutput(",", CsvOutput.Quoting.TEXT, "\"", "\"", "", "\n", null, CsvOutput.Header.NONE, STYLE);

    static final OutputFormat NDJSON = new NdjsonOutput("\n", Set.of(), false, STYLE, true);

    private RowEncodings() {}

    /// The column that a new table gets for a field.
    public static TableColumn defaultColumn(Field field) {
        ColumnType type = switch (field.type()) {
            case DataType.Bool _ -> ColumnType.BOOLEAN;
            case DataType.Int integer -> integer.max() < 0 ? ColumnType.NUMERIC : ColumnType.INTEGER;
            case DataType.Floating _ -> ColumnType.FLOAT;
            case DataType.Decimal decimal ->
                Numerics.NUMERIC.holds(decimal) ? ColumnType.NUMERIC : ColumnType.BIGNUMERIC;
            case DataType.Text _, DataType.FixedText _, DataType.Enumeration _, DataType.Uuid _ -> ColumnType.STRING;
            case DataType.Binary _ -> ColumnType.BYTES;
            case DataType.Date _ -> ColumnType.DATE;
            case DataType.Time _ -> ColumnType.TIME;
            case DataType.DateTime _ -> ColumnType.TIMESTAMP;
            case DataType.Json _ -> ColumnType.JSON;
        };
        return TableColumn.nullable(field.name(), type);
    }

    /// Whether Avro can carry all of these columns.
    public static boolean avroServes(Schema input, List<Mapping> mappings) {
        return mappings.stream()
                .allMatch(mapping -> obstacle(input.field(mapping.source()), mapping, SourceFormat.AVRO) == null);
    }

    /// Writes the mapped columns in order, under their targets' names. Throws a [UsageException] for one that cannot
    /// be converted, or that the format cannot carry. All parts of one file must come from the same result.
    ///
    /// @param compressed whether Avro's blocks are compressed by Zstandard, or text by gzip
    public static Encoding of(Schema input, List<Mapping> mappings, SourceFormat format, boolean compressed) {
        Map<String, AvroOutput.LogicalType> logicalTypes = new HashMap<>();
        for (Mapping mapping : mappings) {
            DataType staged = stagedType(input.field(mapping.source()), mapping, format);
            TableColumn target = mapping.target();
            if (target.type() == ColumnType.DATETIME) {
                logicalTypes.put(target.name(), new AvroOutput.LogicalType.LocalTimestamp());
            } else if (target.type() == ColumnType.BIGNUMERIC) {
                logicalTypes.put(target.name(), Numerics.of(target).bigNumericInAvro(staged));
            }
        }
        OutputFormat file = switch (format) {
            case AVRO ->
                new AvroOutput(compressed ? AvroOutput.BlockCodec.ZSTANDARD : AvroOutput.BlockCodec.NULL, logicalTypes);
            case NEWLINE_DELIMITED_JSON -> mappings.stream().anyMatch(Mapping::isWholeRow) ? new WholeLines() : NDJSON;
            case CSV -> CSV;
        };
        boolean gzip = compressed && format != SourceFormat.AVRO;
        return new Encoding(
                new TableRows(mappings, format, file), gzip ? List.of(new Gzip(Gzip.DEFAULT_LEVEL)) : List.of());
    }

    private static DataType stagedType(Field source, Mapping mapping, SourceFormat format) {
        String obstacle = obstacle(source, mapping, format);
        if (obstacle != null) {
            throw refusal(source, mapping, obstacle + "; use " + SourceFormat.NEWLINE_DELIMITED_JSON);
        }
        try {
            return new Staging(mapping.target(), mapping.conversion(), format)
                    .from(source.type())
                    .type();
        } catch (UsageException _) {
            throw refusal(source, mapping, "there is no such conversion");
        }
    }

    /// Why the format cannot carry the column, if it cannot.
    private static @Nullable String obstacle(Field source, Mapping mapping, SourceFormat format) {
        var staging = new Staging(mapping.target(), mapping.conversion(), format);
        if (format != SourceFormat.NEWLINE_DELIMITED_JSON && staging.isNested()) {
            return "nested values are not written as " + format;
        }
        if (format == SourceFormat.AVRO && !AvroOutput.isName(mapping.target().name())) {
            return "AVRO cannot spell the name "
                    + Messages.quote(mapping.target().name());
        }
        return format == SourceFormat.AVRO && staging.leavesParsingToBigQuery(source.type())
                ? "BigQuery parses no text in AVRO"
                : null;
    }

    private static UsageException refusal(Field source, Mapping mapping, String reason) {
        return new UsageException("column " + Messages.quote(source.name()) + " of type " + source.type()
                + " cannot be loaded as " + TypeNames.of(mapping.target()) + ": " + reason);
    }
}
