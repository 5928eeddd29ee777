package dev.millrace.bench.contender;

import dev.millrace.bench.shape.Shape;
import dev.millrace.bench.testbed.Trial;
import dev.millrace.bench.workload.Operation;
import dev.millrace.bench.workload.Output;
import java.util.stream.Collectors;

/// The statements that the tools are given.
public final class Sql {
    private Sql() {}

    /// The trial in ClickHouse's dialect. ClickHouse and `millrace sql` get this same text.
    static String clickHouse(Trial trial) {
        String table = source(trial);
        return trial.destination()
                .map(to -> "INSERT INTO FUNCTION %s SELECT * FROM %s%s"
                        .formatted(
                                to.address().tableFunction(to.output().clickHouseFormat()),
                                table,
                                settings(to.output())))
                .orElseGet(() -> select(trial, table, "toYear"));
    }

    /// ClickHouse's own default is zstd.
    private static String settings(Output output) {
        return output == Output.PARQUET ? " SETTINGS output_format_parquet_compression_method = 'snappy'" : "";
    }

    /// ClickHouse's table function for the trial's input.
    public static String source(Trial trial) {
        return trial.source()
                .tableFunction(
                        trial.hasHeader() ? "CSVWithNames" : trial.format().clickHouseName(),
                        trial.shape().schema());
    }

    /// The query of a trial that writes nothing.
    ///
    /// @param year the dialect's function for the year of a date
    static String select(Trial trial, String table, String year) {
        if (trial.workload().operation() instanceof Operation.SumRevenue) {
            return "SELECT sum(LO_EXTENDEDPRICE * LO_DISCOUNT) AS revenue FROM " + table + " WHERE " + year
                    + "(LO_ORDERDATE) = 1993 AND LO_DISCOUNT BETWEEN 1 AND 3 AND LO_QUANTITY < 25";
        }
        return selectMaxima(trial.shape(), table);
    }

    public static String selectMaxima(Shape shape, String table) {
        return shape.columns().stream()
                .map(column -> "max(%s) AS %s".formatted(column.name(), column.name()))
                .collect(Collectors.joining(", ", "SELECT ", " FROM " + table));
    }
}
