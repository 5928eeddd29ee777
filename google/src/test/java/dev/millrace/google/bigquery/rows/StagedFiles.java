package dev.millrace.google.bigquery.rows;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.core.batch.Batch;
import dev.millrace.core.batch.BytesColumn;
import dev.millrace.core.batch.Column;
import dev.millrace.core.bytes.ByteOutput;
import dev.millrace.core.file.Encoding;
import dev.millrace.core.format.OutputFormat;
import dev.millrace.core.type.DataType;
import dev.millrace.core.type.Schema;
import dev.millrace.formats.cast.Cast;
import dev.millrace.google.bigquery.schema.ColumnType;
import dev.millrace.google.bigquery.schema.TableColumn;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import org.apache.avro.file.DataFileStream;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericRecord;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.QuoteMode;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.json.JsonFactory;

/// Writes staged files, and reads them back with other people's readers, which take only the forms that BigQuery is
/// known to load. A value comes back as `java.time`, `Double` or a plain `BigDecimal` would spell it.
final class StagedFiles {
    private static final CSVFormat CSV =
            CSVFormat.RFC4180.builder().setQuoteMode(QuoteMode.ALL_NON_NULL).get();
    private static final DateTimeFormatter CLOCK = DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss.SSSSSS");

    private StagedFiles() {}

    /// Parses the texts of each column.
    static Batch batch(Schema schema, String[]... columns) {
        int rows = columns[0].length;
        Column[] parsed = new Column[columns.length];
        for (int index = 0; index < columns.length; index++) {
            var strings = new BytesColumn();
            var bytes = new ByteOutput();
            strings.reset(rows);
            for (int row = 0; row < rows; row++) {
                strings.starts()[row] = bytes.size();
                if (columns[index][row] == null) {
                    strings.setNull(row);
                } else {
                    bytes.write(columns[index][row].getBytes(UTF_8));
                }
                strings.ends()[row] = bytes.size();
            }
            strings.setData(bytes.array());
            parsed[index] = Cast.from(DataType.STRING)
                    .to(schema.field(index).type())
                    .apply(strings, rows, (_, fault) -> {
                        throw fault;
                    });
        }
        return new Batch(schema, parsed, rows);
    }

    static byte[] write(Batch batch, List<Mapping> mappings, SourceFormat format) {
        Encoding encoding = RowEncodings.of(batch.schema(), mappings, format, format == SourceFormat.AVRO);
        return write(encoding.format().newFormatter(batch.schema()), batch);
    }

    static byte[] write(OutputFormat.Formatter formatter, Batch batch) {
        var out = new ByteOutput();
        try (formatter) {
            formatter.header(out);
            formatter.format(batch, out);
        }
        return out.toByteArray();
    }

    /// The values of the file's first column.
    static List<String> read(byte[] file, TableColumn column, SourceFormat format) throws IOException {
        return switch (format) {
            case AVRO -> readAvro(file, column);
            case NEWLINE_DELIMITED_JSON ->
                new String(file, UTF_8)
                        .lines()
                        .map(line -> readJson(line, column))
                        .toList();
            case CSV ->
                CSVParser.parse(new String(file, UTF_8), CSV).stream()
                        .map(row -> ofText(row.get(0), column.type()))
                        .toList();
        };
    }

    static DataFileStream<GenericRecord> openAvro(byte[] file) throws IOException {
        return new DataFileStream<>(new ByteArrayInputStream(file), new GenericDatumReader<>());
    }

    private static List<String> readAvro(byte[] bytes, TableColumn column) throws IOException {
        List<String> values = new ArrayList<>();
        try (var file = openAvro(bytes)) {
            var declared = file.getSchema().getField(column.name()).schema();
            assertThat(declared.isUnion()).isEqualTo(column.mode() == TableColumn.Mode.NULLABLE);
            var type = declared.isUnion() ? declared.getTypes().get(1) : declared;
            assertThat(loadedAs(type)).isEqualTo(column.type());
            file.forEach(row -> values.add(row.get(0) == null ? null : ofAvro(row.get(0), type, column.type())));
        }
        return values;
    }

    private static ColumnType loadedAs(org.apache.avro.Schema type) {
        if (type.getLogicalType() instanceof org.apache.avro.LogicalTypes.Decimal decimal) {
            boolean narrow = decimal.getScale() <= 9 && decimal.getPrecision() - decimal.getScale() <= 29;
            return narrow ? ColumnType.NUMERIC : ColumnType.BIGNUMERIC;
        }
        return switch (type.getLogicalType() == null
                ? type.getName()
                : type.getLogicalType().getName()) {
            case "boolean" -> ColumnType.BOOLEAN;
            case "long" -> ColumnType.INTEGER;
            case "double" -> ColumnType.FLOAT;
            case "string" -> "JSON".equals(type.getProp("sqlType")) ? ColumnType.JSON : ColumnType.STRING;
            case "bytes" -> ColumnType.BYTES;
            case "date" -> ColumnType.DATE;
            case "time-micros" -> ColumnType.TIME;
            case "local-timestamp-micros" -> ColumnType.DATETIME;
            case "timestamp-micros" -> ColumnType.TIMESTAMP;
            default -> throw new AssertionError(type);
        };
    }

    private static String ofAvro(Object value, org.apache.avro.Schema declared, ColumnType type) {
        return switch (type) {
            case NUMERIC, BIGNUMERIC ->
                plain(new org.apache.avro.Conversions.DecimalConversion()
                        .fromBytes((ByteBuffer) value, declared, declared.getLogicalType()));
            case BYTES -> UTF_8.decode((ByteBuffer) value).toString();
            case DATE -> LocalDate.ofEpochDay((Integer) value).toString();
            case TIME -> LocalTime.ofNanoOfDay(1000 * (Long) value).toString();
            case DATETIME ->
                LocalDate.EPOCH
                        .atStartOfDay()
                        .plus((Long) value, ChronoUnit.MICROS)
                        .toString();
            case TIMESTAMP ->
                Instant.EPOCH.plus((Long) value, ChronoUnit.MICROS).toString();
            default -> value.toString();
        };
    }

    private static String readJson(String line, TableColumn column) {
        try (JsonParser json = new JsonFactory().createParser(ObjectReadContext.empty(), line)) {
            json.nextToken();
            if (!column.name().equals(json.nextName())) {
                return null;
            }
            JsonToken token = json.nextToken();
            if (column.type() == ColumnType.JSON) {
                int start = (int) json.currentTokenLocation().getCharOffset();
                json.skipChildren().finishToken();
                return line.substring(start, (int) json.currentLocation().getCharOffset());
            }
            if (token == JsonToken.VALUE_NULL) {
                return null;
            }
            String text = json.getString();
            boolean bare = switch (column.type()) {
                case BOOLEAN -> true;
                case INTEGER -> new BigInteger(text).abs().bitLength() <= 53;
                case FLOAT -> Double.isFinite(Double.parseDouble(text));
                default -> false;
            };
            assertThat(token != JsonToken.VALUE_STRING).as("%s is bare", text).isEqualTo(bare);
            return ofText(text, column.type());
        }
    }

    private static String ofText(String text, ColumnType type) {
        return text == null
                ? null
                : switch (type) {
                    case FLOAT -> Double.valueOf(text).toString();
                    case NUMERIC, BIGNUMERIC -> {
                        assertThat(text).matches("-?\\d+(\\.\\d{1," + (type == ColumnType.NUMERIC ? 9 : 38) + "})?");
                        yield plain(new BigDecimal(text));
                    }
                    case BYTES -> new String(Base64.getDecoder().decode(text), UTF_8);
                    case TIME ->
                        LocalTime.parse(text, DateTimeFormatter.ofPattern("HH:mm:ss.SSSSSS"))
                                .toString();
                    case DATETIME -> LocalDateTime.parse(text, CLOCK).toString();
                    case TIMESTAMP -> {
                        assertThat(text).endsWith(" UTC");
                        yield LocalDateTime.parse(text.replace(" UTC", ""), CLOCK)
                                .toInstant(ZoneOffset.UTC)
                                .toString();
                    }
                    default -> text;
                };
    }

    private static String plain(BigDecimal number) {
        return number.stripTrailingZeros().toPlainString();
    }
}
