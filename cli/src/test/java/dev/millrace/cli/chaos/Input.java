package dev.millrace.cli.chaos;

import dev.millrace.cli.chaos.Rows.Row;
import dev.millrace.testkit.Minio;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.GZIPOutputStream;

/// Rows to load, and where they are.
record Input(String name, String location, List<Row> rows) {
    /// Writes one plain file, one gzip file and a directory of files, both to disk and to S3.
    static List<Input> write(int rowCount, Path directory) throws IOException {
        List<Row> rows = Rows.random(rowCount);
        Minio minio = Minio.shared();
        String bucket = minio.newBucket();
        Path root = directory.resolve(bucket);
        Files.createDirectories(root.resolve("parts"));
        List<String> files = new ArrayList<>(List.of("rows.csv", "rows.csv.gz"));
        Files.write(root.resolve("rows.csv"), Rows.toCsv(rows));
        try (OutputStream gzip = new GZIPOutputStream(Files.newOutputStream(root.resolve("rows.csv.gz")))) {
            Files.copy(root.resolve("rows.csv"), gzip);
        }
        int parts = 9;
        for (int part = 0; part < parts; part++) {
            files.add("parts/" + part + ".csv");
            List<Row> some = rows.subList(rowCount * part / parts, rowCount * (part + 1) / parts);
            Files.write(root.resolve(files.getLast()), Rows.toCsv(some));
        }
        files.forEach(file -> minio.put(bucket, file, root.resolve(file)));
        List<Input> inputs = new ArrayList<>();
        for (String pattern : List.of("rows.csv", "rows.csv.gz", "parts/*.csv")) {
            inputs.add(new Input(rowCount + " local " + pattern, root + "/" + pattern, rows));
            inputs.add(new Input(rowCount + " S3 " + pattern, "s3://" + bucket + "/" + pattern, rows));
        }
        return inputs;
    }
}
