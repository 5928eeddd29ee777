package dev.millrace.testkit.google.load;

import com.fasterxml.jackson.databind.JsonNode;
import dev.millrace.testkit.google.http.ApiException;
import dev.millrace.testkit.google.http.Json;
import java.util.List;

/// The members of a load configuration that say how files are read. `exactIntegers` lifts the limit on bare JSON
/// integers, for rows that a test supplies in canonical form.
public record LoadOptions(
        Format format,
        long maxBadRecords,
        boolean ignoreUnknownValues,
        boolean exactIntegers,
        Csv csv,
        boolean avroLogicalTypes,
        List<String> decimalTargetTypes) {
    public static final LoadOptions CANONICAL =
            new LoadOptions(Format.NEWLINE_DELIMITED_JSON, 0, false, true, Csv.parse(Json.object()), false, List.of());

    private static final List<String> UNSUPPORTED = List.of(
            "timeZone",
            "dateFormat",
            "datetimeFormat",
            "timeFormat",
            "timestampFormat",
            "timestampTargetPrecision",
            "hivePartitioningOptions",
            "jsonExtension",
            "projectionFields",
            "referenceFileSchemaUri",
            "schemaInline",
            "sourceColumnMatch",
            "fileSetSpecType");

    public enum Format {
        CSV,
        NEWLINE_DELIMITED_JSON,
        AVRO
    }

    /// The `quote` is one character or none.
    public record Csv(
            char delimiter,
            String quote,
            String nullMarker,
            long skipLeadingRows,
            boolean quotedNewlines,
            boolean jaggedRows,
            boolean controlCharacters) {
        private static Csv parse(JsonNode load) {
            String delimiter = load.path("fieldDelimiter").asText(",").replaceAll("^(\\\\t|tab)$", "\t");
            String quote = load.path("quote").asText("\"");
            if (!delimiter.matches("[\\x01-\\x7F&&[^\\r\\n]]") || quote.length() > 1 || quote.equals(delimiter)) {
                throw ApiException.invalid("The field delimiter and the quote must be single, different bytes.");
            }
            List<String> markers = Json.strings(load.path("nullMarkers"));
            if (load.hasNonNull("nullMarker") && !markers.isEmpty()) {
                throw ApiException.invalid("nullMarker and nullMarkers cannot both be set.");
            }
            if (markers.size() > 1) {
                throw ApiException.violation("The stand-in takes only one of nullMarkers.");
            }
            return new Csv(
                    delimiter.charAt(0),
                    quote,
                    markers.isEmpty() ? load.path("nullMarker").asText("") : markers.getFirst(),
                    load.path("skipLeadingRows").asLong(),
                    load.path("allowQuotedNewlines").asBoolean(),
                    load.path("allowJaggedRows").asBoolean(),
                    load.path("preserveAsciiControlCharacters").asBoolean());
        }
    }

    public static LoadOptions parse(JsonNode load) {
        Format format = format(load);
        for (String name : UNSUPPORTED) {
            if (load.hasNonNull(name)) {
                throw ApiException.violation("The stand-in does not implement the load option " + name);
            }
        }
        if (load.hasNonNull("columnNameCharacterMap") && format != Format.CSV) {
            throw ApiException.invalid("columnNameCharacterMap is only supported for CSV and Parquet.");
        }
        if (load.path("autodetect").asBoolean()
                || !load.path("encoding").asText("UTF-8").equals("UTF-8")
                || load.path("columnNameCharacterMap").asText().matches("V\\d")) {
            throw ApiException.violation("The stand-in reads only UTF-8, and neither detects nor renames columns.");
        }
        long maxBadRecords = load.path("maxBadRecords").asLong();
        if (maxBadRecords != 0 && format == Format.AVRO) {
            throw ApiException.invalid("maxBadRecords is only supported for CSV and NEWLINE_DELIMITED_JSON.");
        }
        List<String> decimals = Json.strings(load.path("decimalTargetTypes"));
        return new LoadOptions(
                format,
                maxBadRecords,
                load.path("ignoreUnknownValues").asBoolean(),
                false,
                Csv.parse(load),
                load.path("useAvroLogicalTypes").asBoolean(),
                decimals.isEmpty() ? List.of("NUMERIC") : decimals);
    }

    private static Format format(JsonNode load) {
        return switch (load.path("sourceFormat").asText("CSV")) {
            case "PARQUET" -> throw ApiException.invalid("The stand-in does not read Parquet.");
            case "ORC", "DATASTORE_BACKUP" -> throw ApiException.invalid("The stand-in does not read this format.");
            default -> Format.valueOf(Json.choice(load, "sourceFormat", "CSV", "NEWLINE_DELIMITED_JSON", "AVRO"));
        };
    }
}
