package dev.millrace.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Collectors;
import java.util.zip.CRC32C;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/// Later releases must go on from the states of earlier ones, so the sample is never written anew.
class StoredStateTest {
    @TempDir
    Path directory;

    private byte[] sample(String name) throws IOException {
        try (InputStream in = getClass().getResourceAsStream("/resume-state-1/" + name)) {
            return in.readAllBytes();
        }
    }

    /// The sample's job ran in `/data`. Its digests of the paths and of the input's ETag cannot hold here.
    private String movedHere(String line) {
        String entry = line.substring(8).replace("/data", directory.toString()) + "\n";
        var crc = new CRC32C();
        crc.update(entry.getBytes(UTF_8));
        return entry.matches("(?s) (settings|inputs) .*")
                ? ""
                : HexFormat.of().toHexDigits((int) crc.getValue()) + entry;
    }

    @Test
    void goesOnInsideAGzipFileFromAStateOfVersion1() throws IOException {
        List<String> lines = new String(sample("state"), UTF_8).lines().toList();
        Path state = Files.writeString(
                directory.resolve("state"),
                lines.getFirst() + "\n"
                        + lines.stream().skip(1).map(this::movedHere).collect(Collectors.joining()));
        Path input = Files.write(directory.resolve("in.csv.gz"), sample("in.csv.gz"));
        String rows = Cli.gunzip(input).replace("bad,row\n", "");
        Files.writeString(directory.resolve(".millrace-sample.tmp"), rows.substring(0, 1_100_000) + "never saved");
        Path output = directory.resolve("out.csv");

        Cli.Result result = Cli.run(
                "copy",
                input,
                output,
                "--schema",
                "id UInt8, note String",
                "--resume",
                state,
                "--max-errors",
                1,
                "--rejects",
                directory.resolve("rejects"));

        assertThat(result.err()).contains("at byte 1048576", "Done: 120,000 rows");
        assertThat(Files.readString(output).equals(rows)).isTrue();
        assertThat(directory.resolve("rejects")).content().contains("\"line\":240002");
    }
}
