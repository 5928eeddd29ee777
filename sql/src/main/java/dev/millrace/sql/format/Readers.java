package dev.millrace.sql.format;

import dev.millrace.core.error.Messages;
import dev.millrace.core.error.UsageException;
import dev.millrace.core.format.InputFormat;
import dev.millrace.core.type.Field;
import dev.millrace.core.type.Schema;
import dev.millrace.formats.avro.read.AvroInput;
import dev.millrace.formats.csv.ClickHouseTypeNames;
import dev.millrace.formats.csv.CsvDialect;
import dev.millrace.formats.csv.read.CsvInput;
import dev.millrace.formats.csv.write.CsvOutput;
import dev.millrace.formats.infer.InferredInput;
import dev.millrace.formats.json.read.NdjsonInput;
import dev.millrace.formats.parquet.read.ParquetInput;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/// Applies the settings to a format that is read.
record Readers(FormatName format, FormatSettings settings) {
    InputFormat input(@Nullable Schema schema) {
        return switch (format.family()) {
            case CSV, TSV, TSV_RAW ->
                schema == null ? InferredInput.of(delimited(null)) : delimited(withoutSpreadTuples(schema));
            case NATIVE, ROW_BINARY ->
                format.binary().input(schema, settings.isOn(Setting.INPUT_FORMAT_SKIP_UNKNOWN_FIELDS));
            case JSON_OBJECTS -> schema == null ? InferredInput.of(json(null)) : json(schema);
            case AVRO -> new AvroInput(schema, false);
            case PARQUET -> ParquetInput.of(schema);
            default ->
                throw new UsageException(
                        "the format " + format.name() + " cannot be read; use CSV, TSV, JSONEachRow or Parquet");
        };
    }

    private NdjsonInput json(@Nullable Schema schema) {
        Map<NdjsonInput.Leniency, Setting> switches = Map.of(
                NdjsonInput.Leniency.UNKNOWN_KEYS, Setting.INPUT_FORMAT_SKIP_UNKNOWN_FIELDS,
                NdjsonInput.Leniency.NULL_AS_DEFAULT, Setting.INPUT_FORMAT_NULL_AS_DEFAULT,
                NdjsonInput.Leniency.MISSING_AS_DEFAULT, Setting.INPUT_FORMAT_DEFAULTS_FOR_OMITTED_FIELDS);
        return new NdjsonInput(
                schema,
                turnedOn(switches),
                switches.entrySet().stream()
                        .collect(Collectors.toMap(Map.Entry::getKey, entry -> on(entry.getValue()))));
    }

    private <T> Set<T> turnedOn(Map<T, Setting> switches) {
        return switches.entrySet().stream()
                .filter(entry -> settings.isOn(entry.getValue()))
                .map(Map.Entry::getKey)
                .collect(Collectors.toSet());
    }

    private Schema withoutSpreadTuples(Schema schema) {
        for (Field field : schema.fields()) {
            if (isCsv() && ClickHouseTypeNames.isTuple(ClickHouseTypeNames.of(field))) {
                throw new UsageException("cannot read the tuple " + Messages.quote(field.name())
                        + " from CSV, where it takes a field for each item; declare those as columns");
            }
        }
        return schema;
    }

    private CsvInput delimited(@Nullable Schema schema) {
        boolean ragged = settings.isOn(raggedness());
        int skipped = settings.count(
                pick(Setting.INPUT_FORMAT_CSV_SKIP_FIRST_LINES, Setting.INPUT_FORMAT_TSV_SKIP_FIRST_LINES));
        boolean emptyIsNull = settings.isOn(emptiness());
        return new CsvInput(
                schema,
                dialect(),
                new CsvInput.Layout(skipped + ignoredHeaderLines(), header(), ragged, ragged, isCsv()),
                new CsvInput.Nulls(
                        settings.text(
                                pick(Setting.FORMAT_CSV_NULL_REPRESENTATION, Setting.FORMAT_TSV_NULL_REPRESENTATION)),
                        false,
                        emptyIsNull,
                        true),
                Map.of(),
                advice(),
                turnedOn(Map.of(
                        CsvInput.Leniency.EMPTY_AS_DEFAULT, emptiness(),
                        CsvInput.Leniency.NULL_AS_DEFAULT, Setting.INPUT_FORMAT_NULL_AS_DEFAULT,
                        CsvInput.Leniency.MISSING_AS_DEFAULT, raggedness(),
                        CsvInput.Leniency.UNKNOWN_COLUMNS, Setting.INPUT_FORMAT_SKIP_UNKNOWN_FIELDS,
                        CsvInput.Leniency.TABS_AS_PADDING, Setting.INPUT_FORMAT_CSV_TRIM_WHITESPACES)),
                false);
    }

    private CsvDialect dialect() {
        if (!isCsv()) {
            return format.family() == FormatName.Family.TSV
                    ? CsvDialect.TAB_SEPARATED
                    : CsvDialect.RFC_4180.with("\t", "", "");
        }
        return new CsvDialect(
                settings.text(Setting.FORMAT_CSV_DELIMITER),
                settings.isOn(Setting.FORMAT_CSV_ALLOW_DOUBLE_QUOTES) ? "\"" : "",
                "",
                false,
                CsvDialect.LineEnd.ANY,
                "",
                settings.isOn(Setting.INPUT_FORMAT_CSV_TRIM_WHITESPACES),
                false,
                Integer.MAX_VALUE);
    }

    private CsvInput.Header header() {
        if (ignoredHeaderLines() > 0) {
            return CsvInput.Header.NONE;
        }
        return switch (format.header()) {
            case NONE -> settings.isOn(detection()) ? CsvInput.Header.DETECT : CsvInput.Header.NONE;
            case NAMES -> CsvInput.Header.NAMES;
            case NAMES_AND_TYPES -> CsvInput.Header.NAMES_AND_TYPES;
        };
    }

    private int ignoredHeaderLines() {
        return settings.isOn(Setting.INPUT_FORMAT_WITH_NAMES_USE_HEADER)
                ? 0
                : switch (format.header()) {
                    case NONE -> 0;
                    case NAMES -> 1;
                    case NAMES_AND_TYPES -> 2;
                };
    }

    private Map<CsvInput.Option, String> advice() {
        String plain = "the format " + format.name().replaceFirst("WithNames.*", "");
        return Map.ofEntries(
                Map.entry(
                        CsvInput.Option.DELIMITER,
                        (isCsv() ? "" : "the format CSV and ") + Setting.FORMAT_CSV_DELIMITER),
                Map.entry(
                        CsvInput.Option.NULL_TEXT,
                        pick(Setting.FORMAT_CSV_NULL_REPRESENTATION, Setting.FORMAT_TSV_NULL_REPRESENTATION)
                                .toString()),
                Map.entry(
                        CsvInput.Option.SKIP_LINES,
                        pick(Setting.INPUT_FORMAT_CSV_SKIP_FIRST_LINES, Setting.INPUT_FORMAT_TSV_SKIP_FIRST_LINES)
                                .toString()),
                Map.entry(
                        CsvInput.Option.HEADER,
                        plain + "WithNames and " + Setting.INPUT_FORMAT_WITH_NAMES_USE_HEADER + " = 0"),
                Map.entry(
                        CsvInput.Option.NO_HEADER,
                        format.header() == CsvOutput.Header.NONE ? detection() + " = 0" : plain),
                Map.entry(CsvInput.Option.OPTIONAL_COLUMNS, on(raggedness())),
                Map.entry(CsvInput.Option.EXTRA_COLUMNS, on(raggedness())),
                Map.entry(CsvInput.Option.UNKNOWN_COLUMNS, on(Setting.INPUT_FORMAT_SKIP_UNKNOWN_FIELDS)),
                Map.entry(CsvInput.Option.EMPTY_AS_DEFAULT, on(emptiness())),
                Map.entry(CsvInput.Option.NULL_AS_DEFAULT, on(Setting.INPUT_FORMAT_NULL_AS_DEFAULT)),
                Map.entry(CsvInput.Option.SCHEMA, "the structure"));
    }

    private Setting raggedness() {
        return pick(
                Setting.INPUT_FORMAT_CSV_ALLOW_VARIABLE_NUMBER_OF_COLUMNS,
                Setting.INPUT_FORMAT_TSV_ALLOW_VARIABLE_NUMBER_OF_COLUMNS);
    }

    private Setting emptiness() {
        return pick(Setting.INPUT_FORMAT_CSV_EMPTY_AS_DEFAULT, Setting.INPUT_FORMAT_TSV_EMPTY_AS_DEFAULT);
    }

    private Setting detection() {
        return pick(Setting.INPUT_FORMAT_CSV_DETECT_HEADER, Setting.INPUT_FORMAT_TSV_DETECT_HEADER);
    }

    private static String on(Setting setting) {
        return setting + " = 1";
    }

    private Setting pick(Setting csv, Setting tsv) {
        return isCsv() ? csv : tsv;
    }

    private boolean isCsv() {
        return format.family() == FormatName.Family.CSV;
    }
}
