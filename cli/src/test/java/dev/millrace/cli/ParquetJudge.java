package dev.millrace.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.core.batch.Batch;
import dev.millrace.core.batch.BytesColumn;
import dev.millrace.core.batch.Column;
import dev.millrace.core.batch.DoubleColumn;
import dev.millrace.core.batch.InstantColumn;
import dev.millrace.core.batch.Int128Column;
import dev.millrace.core.batch.LongColumn;
import dev.millrace.core.file.Decoding;
import dev.millrace.core.file.FileReadPlan;
import dev.millrace.core.file.FileSource;
import dev.millrace.core.file.Locations;
import dev.millrace.core.job.Feed;
import dev.millrace.core.runtime.Futures;
import dev.millrace.core.runtime.JobContext;
import dev.millrace.core.runtime.Log;
import dev.millrace.core.runtime.Resources;
import dev.millrace.core.store.Glob;
import dev.millrace.core.store.Location;
import dev.millrace.core.type.DataType;
import dev.millrace.formats.parquet.read.ParquetInput;
import java.math.BigInteger;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/// Spells the rows of a Parquet file alike whether millrace or DuckDB has read them. DuckDB writes the files too.
final class ParquetJudge {
    private static final Connection DUCK = connect();

    private ParquetJudge() {}

    private static Connection connect() {
        try {
            return DriverManager.getConnection("jdbc:duckdb:;autoinstall_known_extensions=false");
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }

    /// Has DuckDB write the result of a query.
    static Path write(Path file, String query, String... options) throws SQLException {
        try (Statement statement = DUCK.createStatement()) {
            String more = Stream.of(options).map(option -> ", " + option).collect(Collectors.joining());
            statement.execute("COPY (" + query + ") TO '" + file + "' (FORMAT parquet" + more + ")");
        }
        return file;
    }

    /// Holds our rows equal to DuckDB's, from the usual slices and from small ones.
    static void assertReadAlike(Path file) throws SQLException {
        List<String> expected = duckRows(file);
        assertThat(ourRows(file, Resources.defaults())).isEqualTo(expected);
        assertThat(ourRows(file, Resources.defaults().withThreads(5).withSliceBytes(5000)))
                .isEqualTo(expected);
    }

    static List<String> duckRows(Path file) throws SQLException {
        List<String> cells = new ArrayList<>();
        List<String> rows = new ArrayList<>();
        try (Statement statement = DUCK.createStatement()) {
            try (ResultSet columns = statement.executeQuery("DESCRIBE FROM read_parquet('" + file + "')")) {
                while (columns.next()) {
                    cells.add(spelling("\"" + columns.getString(1) + "\"", columns.getString(2)));
                }
            }
            String query = "SELECT " + String.join(", ", cells) + " FROM read_parquet('" + file + "')";
            try (ResultSet result = statement.executeQuery(query)) {
                while (result.next()) {
                    var row = new StringBuilder();
                    for (int column = 1; column <= cells.size(); column++) {
                        row.append(result.getObject(column)).append('|');
                    }
                    rows.add(row.toString());
                }
            }
        }
        return rows;
    }

    private static String spelling(String column, String type) {
        String pattern = switch (type) {
            case "FLOAT", "DOUBLE" -> "%s::DOUBLE";
            case "BLOB" -> "lower(hex(%s))";
            case "BOOLEAN" -> "%s::INTEGER";
            case "DATE" -> "%s - DATE '1970-01-01'";
            case "TIME" -> "epoch_us(%s) * 1000";
            case "TIMESTAMP_NS" -> "epoch_ns(%s)";
            case "TIMESTAMP", "TIMESTAMP WITH TIME ZONE" -> "epoch_us(%s)::HUGEINT * 1000";
            case String _ when type.matches("(STRUCT|MAP).*|.*]") -> "to_json(%s)::VARCHAR";
            default -> type.startsWith("DECIMAL") ? "replace(%s::VARCHAR, '.', '')::HUGEINT" : "%s::VARCHAR";
        };
        return pattern.formatted(column);
    }

    static FileReadPlan plan(String source, JobContext context) {
        Location location = Locations.parse(source);
        var decoding = new Decoding.Fixed(ParquetInput.of(null), List.of());
        return new FileSource(location.store(), new Glob(location.key()), decoding).plan(context);
    }

    /// Reads with as many cursors at once as `resources` has threads.
    static List<String> ourRows(Object source, Resources resources) {
        try (var context = new JobContext(resources, Log.NONE)) {
            FileReadPlan plan = plan(source.toString(), context);
            List<List<String>> slices = new ArrayList<>();
            try (Feed feed = plan.open(0, plan.inputs().size(), context);
                    ExecutorService threads = Executors.newCachedThreadPool()) {
                var failed = new AtomicBoolean();
                Callable<Boolean> worker = () -> drain(feed, slices, failed);
                Stream.generate(() -> threads.submit(worker))
                        .limit(resources.threads())
                        .toList()
                        .forEach(Futures::await);
            }
            return slices.stream().flatMap(List::stream).toList();
        }
    }

    private static boolean drain(Feed feed, List<List<String>> slices, AtomicBoolean failed) {
        Feed.Cursor cursor = feed.newCursor();
        while (true) {
            List<String> rows = new ArrayList<>();
            synchronized (slices) {
                // As in the engine, no claim follows one that has failed or found nothing.
                if (failed.getAndSet(true) || !cursor.claim()) {
                    return true;
                }
                failed.set(false);
                slices.add(rows);
            }
            Batch batch = cursor.read();
            for (int row = 0; row < batch.rows(); row++) {
                var text = new StringBuilder();
                for (int column = 0; column < batch.schema().size(); column++) {
                    text.append(spell(batch.schema().field(column).type(), batch.column(column), row))
                            .append('|');
                }
                rows.add(text.toString());
            }
        }
    }

    private static Object spell(DataType type, Column column, int row) {
        if (column.isNull(row)) {
            return "null";
        }
        return switch (column) {
            case LongColumn longs ->
                type instanceof DataType.Int(int _, boolean signed) && !signed
                        ? Long.toUnsignedString(longs.values()[row])
                        : longs.values()[row];
            case DoubleColumn doubles -> doubles.values()[row];
            case Int128Column wide ->
                type instanceof DataType.Uuid
                        ? new UUID(wide.highs()[row], wide.lows()[row])
                        : BigInteger.valueOf(wide.highs()[row])
                                .shiftLeft(Long.SIZE)
                                .add(new BigInteger(Long.toUnsignedString(wide.lows()[row])));
            case InstantColumn instants ->
                BigInteger.valueOf(instants.seconds()[row])
                        .multiply(BigInteger.TEN.pow(9))
                        .add(BigInteger.valueOf(instants.nanos()[row]));
            case BytesColumn bytes ->
                type instanceof DataType.Binary
                        ? HexFormat.of().formatHex(bytes.data(), bytes.starts()[row], bytes.ends()[row])
                        : new String(bytes.data(), bytes.starts()[row], bytes.ends()[row] - bytes.starts()[row], UTF_8);
        };
    }
}
