package dev.millrace.sql.duck;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.core.error.JobException;
import dev.millrace.core.runtime.JobContext;
import dev.millrace.core.runtime.Log;
import dev.millrace.core.runtime.Resources;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DuckFilesTest {
    private final JobContext context = new JobContext(Resources.defaults(), Log.NONE);

    @TempDir
    Path directory;

    /// Commits ten rows, then stalls in the middle of many more until it is killed.
    static final class Writer {
        public static void main(String[] arguments) {
            Path file = Path.of(arguments[0]);
            var context = new JobContext(Resources.defaults(), Log.NONE);
            Database database = Database.open(file.getParent());
            database.attach(file, "a", false);
            database.execute("CREATE TABLE a.t AS FROM range(10)", context);
            Slices plan = Slices.numbers(Integer.MAX_VALUE, 2000);
            plan.onClaim = slice -> {
                if (slice == 500) {
                    System.out.println("stalled");
                    DatabaseFixture.pause(60_000);
                    System.exit(1);
                }
            };
            database.execute("INSERT INTO a.t FROM " + database.scan(plan).from(), context);
        }
    }

    @Test
    void tablesOutliveTheDatabaseInADirectoryThatIsMadeLater() throws IOException {
        Path tables = directory.resolve("it's/new");
        Path file = tables.resolve("t?x.db");
        try (Database database = Database.open(tables)) {
            assertThat(database.rows("SELECT current_setting('TimeZone')", context))
                    .containsExactly(List.of("UTC"));
            assertThat(directory).isEmptyDirectory();
            Files.createDirectories(tables);
            database.attach(file, "a\"b", false);
            database.execute("CREATE TABLE \"a\"\"b\".t AS FROM range(3)", context);
            database.detach("a\"b");
            database.detach("a\"b");
            assertThat(tables.toFile().list()).containsExactly("t?x.db");
        }
        try (Database database = Database.open(tables)) {
            database.attach(file, "a", true);
            assertThat(database.rows("SELECT count(*) FROM a.t", context)).containsExactly(List.of(3L));
            assertThatThrownBy(() -> database.execute("DELETE FROM a.t", context))
                    .hasMessageContaining("read-only");
        }
    }

    @Test
    void theDirectoryMayBeReachedThroughALink() throws IOException {
        Path link =
                Files.createSymbolicLink(directory.resolve("link"), Files.createDirectory(directory.resolve("real")));
        Path tables = link.resolve("../link/./tables");
        try (Database database = Database.open(tables)) {
            database.execute("SELECT 1", context);
            database.attach(Files.createDirectory(tables).resolve("t.db"), "a", false);
        }
        assertThat(directory.resolve("real/tables/t.db")).isNotEmptyFile();
    }

    @Test
    void nothingOutsideTheDirectoryIsReached() throws IOException {
        Path other = Files.writeString(directory.resolve("other.csv"), "1\n");
        try (Database database = Database.open(Files.createDirectory(directory.resolve("tables")))) {
            assertThatThrownBy(() -> database.attach(directory.resolve("tables/../t.db"), "a", false))
                    .hasMessageContaining("disabled");
            assertThatThrownBy(
                            () -> database.rows("FROM read_csv(" + DuckText.literal(other.toString()) + ")", context))
                    .hasMessageContaining("disabled");
            assertThatThrownBy(() -> database.execute("LOAD httpfs", context)).hasMessageContaining("disabled");
        }
    }

    @Test
    void theSpillDirectoryIsPrivateAndRemoved() throws IOException {
        Path spill;
        try (Database database = Database.open(null)) {
            spill = Path.of((String) database.rows("SELECT current_setting('temp_directory')", context)
                    .getFirst()
                    .getFirst());
            assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(spill)))
                    .isEqualTo("rwx------");
        }
        assertThat(spill).doesNotExist();
    }

    @Test
    void aWriterLocksTheFileAndLeavesOnlyWhatItCommittedWhenKilled() throws Exception {
        Path file = directory.resolve("t.db");
        var builder = new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "--enable-native-access=ALL-UNNAMED",
                "-cp",
                System.getProperty("java.class.path"),
                Writer.class.getName(),
                file.toString());
        builder.environment().put("TMPDIR", directory.toString());
        Process writer = builder.redirectErrorStream(true).start();
        try (Database database = Database.open(directory)) {
            assertThat(writer.inputReader().readLine()).isEqualTo("stalled");
            assertThatThrownBy(() -> database.attach(file, "a", true))
                    .isInstanceOf(JobException.class)
                    .hasMessageContaining("in use by another process");
            writer.destroyForcibly().waitFor();
            for (boolean readOnly : List.of(true, false)) {
                database.attach(file, "a", readOnly);
                assertThat(database.rows("SELECT count(*) FROM a.t", context)).containsExactly(List.of(10L));
                database.detach("a");
            }
        } finally {
            writer.destroyForcibly();
        }
    }

    @Test
    void theLibraryIsUnpackedOnceAndOnlyWhereOthersCannotWrite() throws IOException {
        Path cache = directory.resolve("cache");
        Path library = NativeLibrary.cached(cache);
        var unpacked = Files.getLastModifiedTime(library);
        assertThat(Files.getLastModifiedTime(NativeLibrary.cached(cache))).isEqualTo(unpacked);
        Files.writeString(library, "cut short");
        assertThat(Files.size(NativeLibrary.cached(cache))).isGreaterThan(1 << 20);
        assertThat(cache.toFile().list()).hasSize(1);

        Files.setPosixFilePermissions(cache, PosixFilePermissions.fromString("rwxrwxrwx"));
        assertThatThrownBy(() -> NativeLibrary.cached(cache)).hasMessageContaining("chmod 700");
    }
}
