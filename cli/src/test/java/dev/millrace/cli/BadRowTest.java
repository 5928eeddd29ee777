package dev.millrace.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.testkit.Minio;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/// A bad row deep in a large input fails the job at the right place, and leaves nothing at the destination.
class BadRowTest {
    private static final String SCHEMA = "size UInt8, day Date, done Bool, note String";
    private static final String TWO_LINES = "7,2023-02-28,true,\"first line\nsecond, longer line of the note\"\n";
    private static final int ROWS_BEFORE = 400_000;

    @TempDir
    Path directory;

    static Stream<Arguments> faults() {
        return Stream.of(
                Arguments.of("300,2023-02-28,true,x\n", "column 1 (size): '300'"),
                Arguments.of("7,2023-02-30,true,x\n", "column 2 (day): '2023-02-30'"),
                Arguments.of("7,2023-02-28,banana,x\n", "column 3 (done): 'banana'"),
                Arguments.of("7,2023-02-28,true,\"open\n", "column 4 (note): the quote that opens '\"open"));
    }

    /// The later fault shows that the first is reported, whichever a worker meets first.
    private static byte[] input(String badRow) {
        return (TWO_LINES.repeat(ROWS_BEFORE) + badRow + TWO_LINES.repeat(5000) + "x\n").getBytes(UTF_8);
    }

    private static void expectFailure(Cli.Result result, String place) {
        assertThat(result.status()).isEqualTo(1);
        assertThat(result.err())
                .contains("in.csv, line " + (2 * ROWS_BEFORE + 1) + ", " + place)
                .hasLineCount(1);
    }

    @ParameterizedTest
    @MethodSource("faults")
    void betweenFiles(String badRow, String place) throws IOException {
        Path in = Files.write(directory.resolve("in.csv"), input(badRow));
        expectFailure(
                Cli.run(
                        "copy",
                        in,
                        directory.resolve("new/out.csv.gz"),
                        "--schema",
                        SCHEMA,
                        "--threads",
                        4,
                        "-l",
                        "warn"),
                place);
        assertThat(Cli.files(directory)).containsExactly("in.csv");
    }

    @ParameterizedTest
    @MethodSource("faults")
    void betweenObjects(String badRow, String place) throws Exception {
        Minio minio = Minio.shared();
        String bucket = minio.newBucket();
        minio.put(bucket, "in.csv", input(badRow));
        Process copy = Cli.start(
                minio.environment(),
                "copy",
                "s3://" + bucket + "/in.csv",
                "s3://" + bucket + "/out.csv",
                "--schema",
                SCHEMA,
                "-l",
                "warn");

        expectFailure(Cli.finish(copy, new byte[0]), place);
        assertThat(minio.keys(bucket)).containsExactly("in.csv");
        assertThat(minio.openUploads(bucket, "out.csv")).isZero();
    }
}
