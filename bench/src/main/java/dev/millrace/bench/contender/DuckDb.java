package dev.millrace.bench.contender;

import dev.millrace.bench.input.Format;
import dev.millrace.bench.shape.ColumnType;
import dev.millrace.bench.testbed.Address;
import dev.millrace.bench.testbed.Trial;
import dev.millrace.bench.workload.Output;
import dev.millrace.bench.workload.Peer;
import dev.millrace.testkit.Minio;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/// DuckDB's command-line program.
record DuckDb(Path program) implements Program {
    @Override
    public String name() {
        return Peer.DUCKDB.title();
    }

    @Override
    public List<String> versionCommand() {
        return run(List.of("SELECT version()"));
    }

    @Override
    public List<String> command(Trial trial) {
        List<String> statements = new ArrayList<>();
        if (trial.source() instanceof Address.Remote remote) {
            statements.add("LOAD httpfs");
            statements.add("SET s3_endpoint = " + literal(remote.endpoint().getAuthority()));
            statements.add("SET s3_url_style = 'path'");
            statements.add("SET s3_use_ssl = false");
            statements.add("SET s3_region = " + literal(Minio.REGION));
            statements.add("SET s3_access_key_id = " + literal(Minio.ACCESS_KEY));
            statements.add("SET s3_secret_access_key = " + literal(Minio.SECRET_KEY));
        }
        if (trial.format() == Format.PARQUET) {
            // It would take the maxima from the file's footer, and read no value.
            statements.add("SET disabled_optimizers = 'statistics_propagation'");
        }
        String table = read(trial);
        statements.add(trial.destination()
                .map(to -> "COPY (FROM %s) TO %s (%s)"
                        .formatted(table, literal(to.address().location()), options(to.output())))
                .orElseGet(() -> Sql.select(trial, table, "year")));
        return run(statements);
    }

    /// conda-forge's build of httpfs is unsigned.
    private List<String> run(List<String> statements) {
        String script = "SET autoinstall_known_extensions = false; " + String.join("; ", statements);
        return List.of(program.toString(), "-unsigned", "-no-init", "-bail", "-jsonlines", "-c", script);
    }

    private static String read(Trial trial) {
        String columns = trial.shape().columns().stream()
                .map(column -> literal(column.name()) + ": " + literal(type(column.type())))
                .collect(Collectors.joining(", "));
        String source = literal(trial.source().location());
        return switch (trial.format()) {
            case CSV ->
                "read_csv(%s, auto_detect = false, header = %s, quote = '\"', escape = '\"', columns = {%s})"
                        .formatted(source, trial.hasHeader(), columns);
            case NDJSON -> "read_ndjson(%s, columns = {%s})".formatted(source, columns);
            case PARQUET -> "read_parquet(%s)".formatted(source);
        };
    }

    private static String type(ColumnType type) {
        return switch (type) {
            case UINT8 -> "UTINYINT";
            case UINT32 -> "UINTEGER";
            case INT64 -> "BIGINT";
            case FLOAT64 -> "DOUBLE";
            case DATE -> "DATE";
            case SECONDS, MILLIS, MICROS -> "TIMESTAMP";
            case ZONED -> "TIMESTAMPTZ";
            case LABEL, TEXT -> "VARCHAR";
        };
    }

    private static String options(Output output) {
        return switch (output) {
            case CSV, QUOTED_CSV -> "FORMAT csv, HEADER";
            case NDJSON -> "FORMAT json";
            case NDJSON_GZIP -> "FORMAT json, COMPRESSION gzip";
            case PARQUET -> "FORMAT parquet, COMPRESSION snappy";
        };
    }

    private static String literal(String text) {
        return "'" + text.replace("'", "''") + "'";
    }
}
