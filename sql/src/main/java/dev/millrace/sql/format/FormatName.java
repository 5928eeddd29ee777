package dev.millrace.sql.format;

import dev.millrace.core.error.Messages;
import dev.millrace.core.error.UsageException;
import dev.millrace.formats.clickhouse.BinaryFormat;
import dev.millrace.formats.csv.write.CsvOutput;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;

/// A format that is supported, taken apart.
///
/// @param name as ClickHouse spells it
record FormatName(String name, Family family, CsvOutput.Header header) {
    /// The formats that differ in more than their header.
    enum Family {
        CSV,
        TSV,
        TSV_RAW,
        JSON_OBJECTS,
        JSON_ARRAYS,
        PARQUET,
        AVRO,
        NATIVE,
        ROW_BINARY,
        PRETTY,
        PRETTY_COMPACT,
        VERTICAL,
        NULL
    }

    private static final Map<String, FormatName> SUPPORTED = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

    /// ClickHouse's other formats, without the endings that make their variants.
    private static final Pattern OTHERS = Pattern.compile(
            "(Arrow|ArrowStream|AvroConfluent|BSONEachRow|Buffers|CapnProto|CustomSeparated|DWARF|Form|"
                    + "GeoJSON|Hash|JSON|JSONAsObject|JSONAsString|JSONColumns|JSONCompact|JSONCompactColumns|"
                    + "JSONCompactEachRow|JSONCompactStrings|JSONCompactStringsEachRow|JSONEachRow|"
                    + "JSONObjectEachRow|JSONStrings|JSONStringsEachRow|LineAsString|Markdown|MD|MsgPack|"
                    + "MySQLDump|MySQLWire|Native|Npy|ODBCDriver2|One|ORC|ParquetMetadata|PNG|"
                    + "PostgreSQLWire|PrettyJSONEachRow|PrettyJSONLines|PrettyNDJSON|PrettySpace|Prometheus|"
                    + "Protobuf|ProtobufList|ProtobufSingle|RawBLOB|Regexp|RowBinary|SQLInsert|Template|TSKV|"
                    + "Values|XML)(IgnoreSpaces)?(NoEscapes)?(MonoBlock)?"
                    + "(WithNames(AndTypes(AndDefaults)?)?|WithDefaults|WithProgress|WithMetadata)?",
            Pattern.CASE_INSENSITIVE);

    static {
        addWithHeaders(Family.CSV, "CSV");
        addWithHeaders(Family.TSV, "TSV", "TabSeparated");
        addWithHeaders(Family.TSV_RAW, "TSVRaw", "TabSeparatedRaw", "Raw");
        addWithHeaders(Family.JSON_ARRAYS, "JSONCompactEachRow");
        add(Family.JSON_OBJECTS, CsvOutput.Header.NONE, "JSONEachRow", "JSONLines", "JSONL", "NDJSON");
        add(Family.PARQUET, CsvOutput.Header.NONE, "Parquet");
        add(Family.AVRO, CsvOutput.Header.NONE, "Avro");
        add(Family.NATIVE, CsvOutput.Header.NAMES_AND_TYPES, "Native");
        add(Family.ROW_BINARY, CsvOutput.Header.NONE, "RowBinary");
        add(Family.ROW_BINARY, CsvOutput.Header.NAMES_AND_TYPES, "RowBinaryWithNamesAndTypes");
        add(Family.VERTICAL, CsvOutput.Header.NONE, "Vertical");
        add(Family.NULL, CsvOutput.Header.NONE, "Null");
        for (String ending : List.of("", "NoEscapes", "MonoBlock", "NoEscapesMonoBlock")) {
            add(Family.PRETTY, CsvOutput.Header.NONE, "Pretty" + ending);
            add(Family.PRETTY_COMPACT, CsvOutput.Header.NONE, "PrettyCompact" + ending);
        }
    }

    private static void addWithHeaders(Family family, String... stems) {
        for (String stem : stems) {
            add(family, CsvOutput.Header.NONE, stem);
            add(family, CsvOutput.Header.NAMES, stem + "WithNames");
            add(family, CsvOutput.Header.NAMES_AND_TYPES, stem + "WithNamesAndTypes");
        }
    }

    private static void add(Family family, CsvOutput.Header header, String... names) {
        for (String name : names) {
            SUPPORTED.put(name, new FormatName(name, family, header));
        }
    }

    /// For the families `NATIVE` and `ROW_BINARY`.
    BinaryFormat binary() {
        if (family == Family.NATIVE) {
            return BinaryFormat.NATIVE;
        }
        return header == CsvOutput.Header.NONE ? BinaryFormat.ROW_BINARY : BinaryFormat.TYPED_ROW_BINARY;
    }

    static List<String> supported() {
        return List.copyOf(SUPPORTED.keySet());
    }

    static boolean exists(String word) {
        return SUPPORTED.containsKey(word) || OTHERS.matcher(word).matches();
    }

    static FormatName of(String word) {
        FormatName format = SUPPORTED.get(word);
        if (format != null) {
            return format;
        }
        String suggestion = exists(word) ? "" : Messages.suggest(word, SUPPORTED.keySet());
        throw new UsageException(
                (exists(word) ? "the format " + word + " is not supported" : "unknown format " + Messages.quote(word))
                        + (suggestion.isEmpty()
                                ? "; use CSV, TSV or JSONEachRow, or for results also Pretty or Vertical"
                                : suggestion));
    }
}
