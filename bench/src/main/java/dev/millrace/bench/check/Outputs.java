package dev.millrace.bench.check;

import dev.millrace.bench.host.RunFailure;
import dev.millrace.bench.input.Dataset;
import dev.millrace.bench.input.Summary;
import dev.millrace.bench.shape.Column;
import dev.millrace.bench.shape.ColumnType;
import dev.millrace.bench.testbed.Address;
import dev.millrace.bench.workload.Output;
import dev.millrace.testkit.ClickHouse;
import java.util.List;
import java.util.StringJoiner;

/// Has ClickHouse read back what a tool wrote, and compares the rows and every column's count and checksum.
public final class Outputs {
    /// By default ClickHouse forgives what this check is there to find.
    private static final String STRICT =
            "input_format_csv_trim_whitespaces = 0, input_format_skip_unknown_fields = 0, precise_float_parsing = 1";

    /// @param type wide enough that a wrong value does not wrap or round into the right one
    /// @param number the expression, around `%s`, for the number that the checksum adds up
    private record Reading(String type, String number) {
        static Reading of(ColumnType type) {
            return switch (type) {
                case UINT8, UINT32, INT64 -> new Reading("Int64", "%s");
                case FLOAT64 -> new Reading("Float64", "reinterpretAsInt64(%s)");
                case DATE -> new Reading("Date32", "toInt64(toInt32(%s))");
                case SECONDS, MILLIS, MICROS, ZONED ->
                    new Reading("DateTime64(6, 'UTC')", "toUnixTimestamp64Micro(%s)");
                case LABEL, TEXT -> new Reading("String", "toInt64(CRC32(%s))");
            };
        }
    }

    private Outputs() {}

    public static void check(Address address, Output output, Dataset dataset) throws RunFailure {
        check(address, output.clickHouseFormat(), dataset);
    }

    /// @param format as ClickHouse names it
    public static void check(Address address, String format, Dataset dataset) throws RunFailure {
        List<Column> columns = dataset.input().shape().columns();
        JsonObject found;
        try {
            found = new JsonObject(ClickHouse.query(query(address, format, columns), "JSONEachRow"));
        } catch (ClickHouse.QueryException e) {
            throw new RunFailure("the output cannot be read back: " + e.getMessage(), e);
        }
        Answers.expect("the number of rows written", dataset.summary().rows(), found.text("rows"));
        for (int i = 0; i < columns.size(); i++) {
            String name = columns.get(i).name();
            Summary.ColumnSummary expected = dataset.summary().columns().get(i);
            Answers.expect("the number of values in " + name, expected.values(), found.text("values_" + name));
            Answers.expect("the checksum of " + name, expected.checksum(), found.text("checksum_" + name));
        }
    }

    private static String query(Address address, String format, List<Column> columns) {
        var structure = new StringJoiner(", ");
        var aggregates = new StringJoiner(", ").add("count() AS rows");
        for (Column column : columns) {
            String name = column.name();
            Reading reading = Reading.of(column.type());
            structure.add("%s Nullable(%s)".formatted(name, reading.type()));
            aggregates.add("count(%s) AS values_%s".formatted(name, name));
            aggregates.add("sumWithOverflow(ifNull(%s, 0)) AS checksum_%s"
                    .formatted(reading.number().formatted(name), name));
        }
        return "SELECT %s FROM %s SETTINGS %s"
                .formatted(aggregates, address.tableFunction(format, structure.toString()), STRICT);
    }
}
