package dev.millrace.google.bigquery;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.millrace.core.engine.Engine;
import dev.millrace.core.engine.Receipt;
import dev.millrace.core.error.MillraceException;
import dev.millrace.core.file.Decoding;
import dev.millrace.core.file.FileSource;
import dev.millrace.core.format.FileType;
import dev.millrace.core.format.ReadOptions;
import dev.millrace.core.job.Job;
import dev.millrace.core.local.LocalFiles;
import dev.millrace.core.runtime.JobContext;
import dev.millrace.core.runtime.Resources;
import dev.millrace.core.store.Glob;
import dev.millrace.core.type.Schema;
import dev.millrace.google.StandInTest;
import dev.millrace.google.bigquery.rows.SourceFormat;
import dev.millrace.google.bigquery.schema.TableName;
import dev.millrace.google.bigquery.settings.Columns;
import dev.millrace.google.bigquery.settings.Destination;
import dev.millrace.google.bigquery.settings.JobPolicy;
import dev.millrace.google.bigquery.settings.Layout;
import dev.millrace.google.bigquery.settings.Transfer;
import dev.millrace.google.client.ResumableUpload;
import dev.millrace.google.storage.GcsBucket;
import dev.millrace.testkit.google.job.RecordedJob;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;

/// Loads CSV text into `ADG_TEST.t`. A test changes the fields that it is about.
abstract class LoadTest extends StandInTest {
    static final String DATASET = "ADG_TEST";
    static final String ID_ONLY = "{\"schema\": {\"fields\": [{\"name\": \"id\", \"type\": \"INTEGER\"}]}}";
    static final String OLD_ROW = "{\"id\":-1}";

    /// One unit to a request, and shards and jobs of a few requests each.
    static final Transfer.Sizes SMALL = new Transfer.Sizes(
            ResumableUpload.CHUNK_UNIT, 3 * ResumableUpload.CHUNK_UNIT, 3 * ResumableUpload.CHUNK_UNIT, 3, 2);

    String table = "t";
    Destination.Mode mode = Destination.Mode.REPLACE;
    String backup;
    boolean direct;
    SourceFormat format;
    Transfer.Compression compression;
    Transfer.Sizes sizes = Transfer.Sizes.DEFAULT;
    Columns columns = Columns.DEFAULT;
    Layout layout = Layout.PLAIN;
    JobPolicy policy = JobPolicy.DEFAULT;
    JobContext context;

    @BeforeEach
    final void createDataset() {
        google.bigQuery().createDataset(DATASET);
    }

    /// Runs a serialised copy of the job. Each text is a file without a header, in which `\N` is null.
    Receipt load(String schema, String... files) {
        try {
            Path inputs = Files.createTempDirectory(directory, "in");
            for (int i = 0; i < files.length; i++) {
                Files.writeString(inputs.resolve(i + ".csv"), files[i]);
            }
            var options = new ReadOptions(Schema.parse(schema), false, false, null, null, null, "\\N", 0);
            var source = new FileSource(
                    LocalFiles.DEFAULT,
                    new Glob(inputs.toString()),
                    new Decoding.Fixed(FileType.parse("csv").input(options, ""), List.of()));
            var bytes = new ByteArrayOutputStream();
            try (var out = new ObjectOutputStream(bytes)) {
                out.writeObject(new Job(source, List.of(), sink()));
            }
            var job = (Job) new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject();
            context = new JobContext(Resources.defaults().withSliceBytes(32 << 10), this);
            try (var live = context) {
                return Engine.run(job, live);
            }
        } catch (IOException | ClassNotFoundException e) {
            throw new AssertionError(e);
        }
    }

    BigQuerySink sink() {
        var name = new TableName(null, DATASET, table);
        var via = direct ? null : new Transfer.Via(GcsBucket.named(BUCKET, access), "loads/", false);
        return new BigQuerySink(
                access,
                new Destination(name, mode, null, false, true, backup == null ? null : name.sibling(backup)),
                columns,
                layout,
                new Transfer(via, format, compression, sizes),
                policy);
    }

    /// The message of a load that fails, and that changes no table and leaves nothing behind.
    String failure(String schema, String... files) {
        Map<String, List<String>> before = allRows();
        var failure = assertThrows(MillraceException.class, () -> load(schema, files));
        assertThat(allRows()).isEqualTo(before);
        assertNothingIsLeft();
        return failure.getMessage();
    }

    private Map<String, List<String>> allRows() {
        return google.bigQuery().tables(DATASET).stream()
                .collect(Collectors.toMap(
                        name -> name,
                        name -> google.bigQuery().rows(DATASET, name).stream()
                                .sorted()
                                .toList()));
    }

    void assertNothingIsLeft() {
        assertThat(google.storage().names(BUCKET)).isEmpty();
        assertThat(google.storage().openUploads()).isZero();
        assertThat(google.bigQuery().tables(DATASET)).noneMatch(name -> name.startsWith("millrace"));
    }

    /// Also checks that nothing is left.
    List<String> rows() {
        assertNothingIsLeft();
        return google.bigQuery().rows(DATASET, "t");
    }

    void givenTable(String resource, String... rows) {
        google.bigQuery().createTable(DATASET, "t", resource, rows);
    }

    /// Takes fields as `name TYPE`, each perhaps followed by further properties in JSON.
    static String withFields(String... fields) {
        return Stream.of(fields)
                .map(field -> field.split(" ", 3))
                .map(words -> "{\"name\": \"%s\", \"type\": \"%s\"%s}"
                        .formatted(words[0], words[1], words.length > 2 ? ", " + words[2] : ""))
                .collect(Collectors.joining(", ", "{\"schema\": {\"fields\": [", "]}}"));
    }

    List<RecordedJob> jobs(String kind) {
        return google.bigQuery().jobs().stream()
                .filter(job -> job.kind().equals(kind))
                .toList();
    }

    /// Numbers that do not compress well, one to a line.
    static String ids(int count) {
        return new SplittableRandom(count)
                .longs(count)
                .mapToObj(id -> id + "\n")
                .collect(Collectors.joining());
    }

    void assertHasJustTheIds(String ids) {
        assertThat(rows().stream()
                        .sorted()
                        .toList()
                        .equals(ids.lines()
                                .map("{\"id\":%s}"::formatted)
                                .sorted()
                                .toList()))
                .as("each row once")
                .isTrue();
    }
}
