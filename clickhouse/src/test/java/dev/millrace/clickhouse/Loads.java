package dev.millrace.clickhouse;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.clickhouse.client.Endpoint;
import dev.millrace.clickhouse.table.TableName;
import dev.millrace.core.engine.Engine;
import dev.millrace.core.file.Encoding;
import dev.millrace.core.file.FileLayout;
import dev.millrace.core.file.FileSink;
import dev.millrace.core.file.FileSource;
import dev.millrace.core.file.NamedDecoding;
import dev.millrace.core.file.WriteMode;
import dev.millrace.core.format.FileType;
import dev.millrace.core.format.ReadOptions;
import dev.millrace.core.job.Job;
import dev.millrace.core.job.Sink;
import dev.millrace.core.job.Source;
import dev.millrace.core.local.LocalFiles;
import dev.millrace.core.remote.Retries;
import dev.millrace.core.runtime.JobContext;
import dev.millrace.core.runtime.Log;
import dev.millrace.core.runtime.Resources;
import dev.millrace.core.runtime.Secret;
import dev.millrace.core.store.Glob;
import dev.millrace.core.type.Schema;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/// What the tests of one kind of server share: a database, a gateway to it, and jobs between its tables and CSV.
abstract class Loads {
    static final String NUMBERS = "id UInt32, name String";

    @TempDir
    Path scratch;

    Gateway gateway;
    String database;

    abstract Gateway.Backend backend();

    abstract String newDatabase();

    abstract String run(String sql);

    @BeforeEach
    void start() throws IOException {
        database = newDatabase();
        gateway = new Gateway(backend());
    }

    @AfterEach
    void stop() {
        gateway.close();
        assertThat(gateway.allStruck()).isTrue();
    }

    /// `@` stands for the database.
    String sql(String statement) {
        return run(statement.replace("@", database)).strip();
    }

    String tables() {
        return sql("SELECT name FROM system.tables WHERE database = '@' ORDER BY name");
    }

    Endpoint endpoint() {
        var quick = new Retries(3, Duration.ofMillis(1), Duration.ofMillis(1));
        return new Endpoint(
                "127.0.0.1", gateway.port(), false, "default", new Secret(""), quick, Duration.ofMinutes(1));
    }

    ClickHouseSink sink(String table, WriteMode mode) {
        return new ClickHouseSink(endpoint(), new TableName(database, table), mode, List.of());
    }

    Source csv(String schema, String rows) {
        try {
            Path file = Files.writeString(Files.createTempFile(scratch, "", ".csv"), rows);
            var options = new ReadOptions(Schema.parse(schema), false, false, null, null, null, null, 0);
            FileType type = FileType.parse("csv");
            return new FileSource(
                    LocalFiles.DEFAULT,
                    new Glob(file.toString()),
                    new NamedDecoding(type, type, type, options, List.of()));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /// 250,000 of these rows make several inserts.
    Source numbers(int count) {
        return csv(
                NUMBERS,
                IntStream.range(0, count)
                        .mapToObj(i -> i + ",a name of some length " + i + "\n")
                        .collect(joining()));
    }

    void load(String schema, String rows, WriteMode mode) {
        copy(csv(schema, rows), sink("t", mode));
    }

    /// The table's rows as CSV, sorted, without the header.
    List<String> read(String table, @Nullable Schema declared) throws IOException {
        Path file = scratch.resolve("out.csv");
        var encoding = new Encoding(FileType.parse("csv").output(""), List.of());
        copy(
                new ClickHouseSource(endpoint(), new TableName(database, table), declared),
                new FileSink(LocalFiles.DEFAULT, new FileLayout.Single(file.toString()), encoding, WriteMode.REPLACE));
        return Files.readAllLines(file).stream().skip(1).sorted().toList();
    }

    static JobContext context() {
        return new JobContext(Resources.defaults().withMemoryBytes(Resources.MIN_MEMORY_BYTES), Log.NONE);
    }

    static void copy(Source source, Sink sink) {
        try (JobContext context = context()) {
            Engine.run(new Job(source, List.of(), sink), context);
        }
    }
}
