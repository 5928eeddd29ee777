package dev.millrace.google.bigquery.rows;

import dev.millrace.core.batch.BytesColumn;
import dev.millrace.core.batch.Column;
import dev.millrace.core.error.UsageException;
import dev.millrace.core.type.DataType;
import dev.millrace.formats.cast.Cast;
import dev.millrace.formats.print.Literal;
import dev.millrace.formats.print.Spellers;
import dev.millrace.formats.scan.Utf8;
import dev.millrace.formats.value.BadValue;
import dev.millrace.google.bigquery.schema.ColumnType;
import dev.millrace.google.bigquery.schema.TableColumn;

/// How values become what the files of one format hold for one column of a table.
record Staging(TableColumn target, Conversion conversion, SourceFormat format) {
    private static final Literal JSON_NULL = new Literal("null");

    /// Makes the conversion for one thread. Throws a `UsageException` if there is none.
    Cast from(DataType source) {
        Cast cast = Cast.from(source);
        if (isNested()) {
            return json(cast).spelled(DataType.JSON, new NestedValues(target, conversion));
        }
        if (leavesParsingToBigQuery(source)) {
            return unparsed(cast);
        }
        return switch (target.type()) {
            case BOOLEAN -> cast.to(DataType.BOOL);
            case INTEGER -> cast.to(DataType.INT64, "a NUMERIC, FLOAT or STRING column may hold it");
            case FLOAT -> cast.to(DataType.FLOAT64, "a NUMERIC or STRING column may hold it");
            case NUMERIC, BIGNUMERIC -> Numerics.of(target).fit(cast, format);
            case STRING -> limited(new Times(conversion).toText(cast), "characters", Utf8::length);
            case BYTES -> bytes(cast);
            case DATE -> new Times(conversion).toDate(cast);
            case TIME -> new Times(conversion).toTime(cast);
            case DATETIME -> new Times(conversion).toDateTime(cast);
            case TIMESTAMP -> new Times(conversion).toTimestamp(cast, format);
            case JSON -> jsonColumn(cast);
            case GEOGRAPHY, INTERVAL, RANGE, RECORD -> throw noConversion(cast);
        };
    }

    boolean isNested() {
        return target.type() == ColumnType.RECORD || target.mode() == TableColumn.Mode.REPEATED;
    }

    boolean leavesParsingToBigQuery(DataType source) {
        return switch (target.type()) {
            case GEOGRAPHY -> Cast.isText(source) || source instanceof DataType.Json;
            case INTERVAL, RANGE -> Cast.isText(source);
            case TIMESTAMP, DATETIME -> Cast.isText(source) && conversion.lenientText() && conversion.format() == null;
            default -> false;
        };
    }

    private UsageException noConversion(Cast cast) {
        return new UsageException(cast.type() + " cannot be converted to " + TypeNames.of(target));
    }

    private Cast json(Cast cast) {
        if (!Cast.isText(cast.type()) && !(cast.type() instanceof DataType.Json)) {
            throw noConversion(cast);
        }
        return cast.to(DataType.JSON);
    }

    private Cast jsonColumn(Cast cast) {
        Cast json = cast.to(DataType.JSON).checked(JsonLimits::check);
        return format == SourceFormat.NEWLINE_DELIMITED_JSON ? json.checked(Staging::requireNoJsonNull) : json;
    }

    private static void requireNoJsonNull(Column column, int row) {
        var json = (BytesColumn) column;
        if (JSON_NULL.matches(json.data(), json.starts()[row], json.ends()[row])) {
            throw new BadValue(
                    "is JSON's null, which BigQuery may take for NULL in this source format", "use AVRO or CSV");
        }
    }

    private Cast unparsed(Cast cast) {
        Cast text = cast.to(DataType.STRING);
        return format == SourceFormat.CSV ? text.checked(Staging::requireNotEmpty) : text;
    }

    private Cast bytes(Cast cast) {
        Cast bytes = limited(cast.to(DataType.BINARY), "bytes", (_, start, end) -> end - start);
        return format == SourceFormat.CSV
                ? bytes.checked(Staging::requireNotEmpty).spelled(DataType.STRING, Spellers::base64)
                : bytes;
    }

    /// Only in a STRING column is `""` known to differ from NULL.
    private static void requireNotEmpty(Column column, int row) {
        var spans = (BytesColumn) column;
        if (spans.starts()[row] == spans.ends()[row]) {
            throw new BadValue("is empty, which BigQuery may take for NULL in CSV", "use another source format");
        }
    }

    private interface Measure {
        int of(byte[] data, int start, int end);
    }

    private Cast limited(Cast cast, String unit, Measure measure) {
        Long maxLength = target.limits().maxLength();
        if (maxLength == null) {
            return cast;
        }
        return cast.checked((column, row) -> {
            var spans = (BytesColumn) column;
            int length = measure.of(spans.data(), spans.starts()[row], spans.ends()[row]);
            if (length > maxLength) {
                throw new BadValue("has " + length + " " + unit, "raise the column's maximum length");
            }
        });
    }
}
