package dev.millrace.sql.format;

import dev.millrace.core.error.UsageException;
import dev.millrace.core.file.Encoding;
import dev.millrace.core.file.FileLayout;
import dev.millrace.core.file.FileSink;
import dev.millrace.core.file.WriteMode;
import dev.millrace.core.format.Codec;
import dev.millrace.core.format.OutputFormat;
import dev.millrace.core.job.NullSink;
import dev.millrace.core.job.Sink;
import dev.millrace.core.store.Location;
import dev.millrace.formats.avro.write.AvroFileOutput;
import dev.millrace.formats.avro.write.AvroOutput;
import dev.millrace.formats.csv.write.CsvOutput;
import dev.millrace.formats.json.write.NdjsonOutput;
import dev.millrace.formats.parquet.write.ParquetOutput;
import dev.millrace.formats.pretty.Display;
import dev.millrace.formats.pretty.DisplaySink;
import dev.millrace.formats.print.ValueStyle;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/// Applies the settings to a format that is written.
record Writers(FormatName format, FormatSettings settings) {
    Sink sink(Location target, WriteMode mode, List<Codec> codecs) {
        return switch (format.family()) {
            case NULL -> new NullSink();
            case PRETTY -> new DisplaySink(display(Display.Shape.GRID), target, mode, codecs);
            case PRETTY_COMPACT -> new DisplaySink(display(Display.Shape.COMPACT), target, mode, codecs);
            case VERTICAL -> new DisplaySink(display(Display.Shape.VERTICAL), target, mode, codecs);
            default ->
                new FileSink(target.store(), new FileLayout.Single(target.key()), new Encoding(output(), codecs), mode);
        };
    }

    OutputFormat output() {
        return switch (format.family()) {
            case CSV ->
                new CsvOutput(
                        settings.text(Setting.FORMAT_CSV_DELIMITER),
                        CsvOutput.Quoting.TEXT,
                        "\"",
                        "\"",
                        settings.text(Setting.FORMAT_CSV_NULL_REPRESENTATION),
                        newline(Setting.OUTPUT_FORMAT_CSV_CRLF_END_OF_LINE),
                        null,
                        format.header(),
                        values());
            case TSV -> tabs(CsvOutput.Quoting.BACKSLASH_SEQUENCES);
            case TSV_RAW -> tabs(CsvOutput.Quoting.VERBATIM);
            case NATIVE, ROW_BINARY -> format.binary().output();
            case JSON_OBJECTS -> json(NdjsonOutput.Rows.OBJECTS);
            case JSON_ARRAYS ->
                json(
                        switch (format.header()) {
                            case NONE -> NdjsonOutput.Rows.ARRAYS;
                            case NAMES -> NdjsonOutput.Rows.ARRAYS_AFTER_NAMES;
                            case NAMES_AND_TYPES -> NdjsonOutput.Rows.ARRAYS_AFTER_NAMES_AND_TYPES;
                        });
            case AVRO -> new AvroFileOutput(avroCodec());
            case PARQUET ->
                new ParquetOutput(ParquetOutput.Compression.valueOf(
                        settings.text(Setting.OUTPUT_FORMAT_PARQUET_COMPRESSION_METHOD)
                                .toUpperCase(Locale.ROOT)));
            case PRETTY, PRETTY_COMPACT, VERTICAL, NULL ->
                throw new UsageException("the format " + format.name()
                        + " is for the results of queries; store rows as CSV, TSV or JSONEachRow");
        };
    }

    private AvroOutput.BlockCodec avroCodec() {
        return switch (settings.text(Setting.OUTPUT_FORMAT_AVRO_CODEC)) {
            case "null" -> AvroOutput.BlockCodec.NULL;
            case "deflate" -> AvroOutput.BlockCodec.DEFLATE;
            case "snappy" -> AvroOutput.BlockCodec.SNAPPY;
            case "zstd" -> AvroOutput.BlockCodec.ZSTANDARD;
            default -> AvroFileOutput.DEFAULT_CODEC;
        };
    }

    private CsvOutput tabs(CsvOutput.Quoting quoting) {
        return new CsvOutput(
                "\t",
                quoting,
                "\"",
                "\\",
                settings.text(Setting.FORMAT_TSV_NULL_REPRESENTATION),
                newline(Setting.OUTPUT_FORMAT_TSV_CRLF_END_OF_LINE),
                null,
                format.header(),
                values());
    }

    private NdjsonOutput json(NdjsonOutput.Rows rows) {
        var style = new NdjsonOutput.Style(
                rows,
                settings.isOn(Setting.OUTPUT_FORMAT_JSON_QUOTE_64BIT_INTEGERS),
                settings.isOn(Setting.OUTPUT_FORMAT_JSON_QUOTE_DECIMALS),
                !settings.isOn(Setting.OUTPUT_FORMAT_JSON_ESCAPE_FORWARD_SLASHES));
        return new NdjsonOutput("\n", Set.of(), true, values(), false, style);
    }

    private Display display(Display.Shape shape) {
        return new Display(
                shape,
                settings.count(Setting.OUTPUT_FORMAT_PRETTY_MAX_ROWS),
                Setting.OUTPUT_FORMAT_PRETTY_MAX_ROWS.toString(),
                settings.isOn(Setting.OUTPUT_FORMAT_PRETTY_ROW_NUMBERS),
                values().numbers());
    }

    private String newline(Setting crlf) {
        return settings.isOn(crlf) ? "\r\n" : "\n";
    }

    private ValueStyle values() {
        return settings.isOn(Setting.OUTPUT_FORMAT_DECIMAL_TRAILING_ZEROS)
                ? ValueStyle.STANDARD
                : ValueStyle.CLICKHOUSE;
    }
}
