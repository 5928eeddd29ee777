package dev.millrace.cli.training;

import dev.millrace.cli.Main;
import dev.millrace.sql.syntax.Quoting;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.time.LocalDate;
import java.util.SplittableRandom;

/// Runs small jobs of every kind, so that the JVM can record which classes they load and how their code behaves.
/// It reaches nothing but its own temporary files and stand-ins for S3 and Google on the loopback address.
public final class Training {
    private static final int ROWS = 30_000;
    private static final String SCHEMA = "id UInt32, size UInt8, delta Int64, day Date, name String, "
            + "note Nullable(String), ratio Float64, price Decimal(12, 2), at DateTime64(3), flag Bool";

    private static final String S3_OUTPUT = """
            {type: s3, bucket: bucket, path_prefix: out, file_ext: .csv.gz, formatter: {type: csv},
             encoders: [{type: gzip}]}""";

    private Training() {}

    /// Takes an empty directory to work in, and what to run: `local` files alone, `sql` on them too, or the `full` set.
    public static void main(String[] arguments) throws IOException, GeneralSecurityException {
        Path directory = Path.of(arguments[0]).toAbsolutePath();
        String input = Files.writeString(directory.resolve("in.csv"), sample()).toString();
        run("--version");
        run("copy", input, "null:", "--schema", SCHEMA, "--report", directory + "/report.json");
        run("copy", input, directory + "/out.csv.gz", "--schema", SCHEMA);
        run("copy", input, directory + "/out.parquet", "--schema", SCHEMA);
        run("copy", input, directory + "/inferred.parquet", "--resume", directory + "/state");
        run("copy", directory + "/out.parquet", "null:");
        run("copy", directory + "/out.csv.gz", directory + "/out.ndjson", "--schema", SCHEMA, "--mode", "replace");
        run("copy", directory + "/out.ndjson", "null:");
        run(
                "copy",
                directory + "/in.*",
                directory + "/out.tsv",
                "--all-text",
                "--header",
                "--threads",
                "2",
                "-l",
                "warn");
        if (!arguments[1].equals("local")) {
            runSql(input, directory);
        }
        if (arguments[1].equals("full")) {
            runS3(
                    input,
                    Files.writeString(directory.resolve("s3.yml"), config(input, S3_OUTPUT))
                            .toString());
            runGoogle(input, directory);
        }
    }

    private static void runSql(String input, Path directory) throws IOException {
        String tables = directory.resolve("tables").toString();
        String file = "file(" + Quoting.string(input) + ", CSVWithNames, '" + SCHEMA + "')";
        run("copy", input, "table:rows", "--schema", SCHEMA, "--path", tables);
        run("copy", input, "null:", "--where", "size > 1 AND name != 'north'", "--select", "*, id * 2 AS twice");
        String filters = """
                filters:
                  - {type: rename, rules: [{rule: upper_to_lower}]}
                  - {type: row, where: "size > 1 AND name START_WITH 'n' AND day > '1993-01-01'"}
                  - {type: typecast, columns: [{name: size, type: string}]}
                  - {type: column, add_columns: [{name: one, type: long, default: 1}]}
                  - {type: remove_columns, remove: [delta]}
                  - {type: sql, select: "*, id + one AS next"}
                """;
        String config = config(input, "{type: 'null'}").replace("filters:\n", filters);
        run("run", Files.writeString(directory.resolve("filters.yml"), config).toString());
        run("sql", "SELECT max(name) FROM file(" + Quoting.string(directory + "/out.parquet") + ") WHERE id > 9");
        run("sql", "--path", tables, """
                SELECT max(id), min(day), max(name), sum(size * delta), avg(ratio), sum(price), count() FROM %1$s
                WHERE toYear(day) = 1993 AND size BETWEEN 1 AND 3 AND name IN ('north') FORMAT CSV;
                SELECT * FROM file(%2$s) FORMAT Null;
                CREATE TABLE sorted ENGINE = MergeTree ORDER BY day AS SELECT * FROM %1$s;
                SELECT a.name, toString(at) AS text, count() FROM rows a JOIN sorted USING id
                GROUP BY ALL ORDER BY text LIMIT 3 FORMAT PrettyCompact
                """.formatted(file, Quoting.string(input)));
    }

    private static void runGoogle(String input, Path directory) throws IOException, GeneralSecurityException {
        try (var google = new GoogleStandIn(ROWS)) {
            System.setProperty("STORAGE_EMULATOR_HOST", google.endpoint());
            System.setProperty("BIGQUERY_EMULATOR_HOST", google.endpoint());
            run("copy", input, "bigquery://training/data/missing", "--staging", "gs://bucket", "--schema", SCHEMA);
            String output = """
                    {type: bigquery, mode: replace, dataset: data, table: present, compression: GZIP,
                     auth_method: json_key, json_keyfile: {content: '%s'}}""".formatted(google.key());
            run(
                    "run",
                    Files.writeString(directory.resolve("bigquery.yml"), config(input, output))
                            .toString());
        }
    }

    private static void runS3(String input, String config) throws IOException {
        try (var s3 = new S3StandIn(Files.readAllBytes(Path.of(input)))) {
            System.setProperty("aws.endpointUrlS3", s3.endpoint());
            System.setProperty("aws.region", "us-east-1");
            System.setProperty("aws.accessKeyId", "training");
            System.setProperty("aws.secretAccessKey", "training");
            System.setProperty("aws.disableEc2Metadata", "true");
            run("copy", "s3://bucket/in.csv", "s3://bucket/out.csv", "--schema", SCHEMA);
            run("copy", "s3://bucket/*.csv", "null:", "--schema", SCHEMA);
            run("run", config);
            run("sql", "SELECT max(id) FROM s3('s3://bucket/in.csv', 'key', 'secret', CSV, '" + SCHEMA + "')");
        }
    }

    private static void run(String... arguments) {
        if (Main.execute(arguments) != 0) {
            throw new IllegalStateException("a training job failed: " + String.join(" ", arguments));
        }
    }

    private static String config(String input, String output) {
        return """
                in:
                  type: file
                  path_prefix: '%s'
                  parser:
                    type: csv
                    skip_header_lines: 1
                    allow_extra_columns: true
                    columns:
                      - {name: id, type: long}
                      - {name: size, type: long}
                      - {name: delta, type: double}
                      - {name: day, type: timestamp, format: '%%Y-%%m-%%d'}
                      - {name: name, type: string}
                filters:
                  - type: speedometer
                out: %s
                """.formatted(input.replace("'", "''"), output.replace('\n', ' '));
    }

    private static String sample() {
        var random = new SplittableRandom(1);
        var text = new StringBuilder("id,size,delta,day,name,note,ratio,price,at,flag\n");
        for (int row = 0; row < ROWS; row++) {
            LocalDate day = LocalDate.ofEpochDay(random.nextInt(20_000));
            text.append(row + "," + random.nextInt(256) + "," + random.nextInt() + ",\"" + day + "\",")
                    .append(random.nextBoolean() ? "\"north\"," : "south-west,")
                    .append(random.nextInt(4) == 0 ? "," : "checked,")
                    .append(random.nextDouble() + "," + random.nextInt(10_000) + ".25,")
                    .append(day + " 12:34:56.789," + random.nextBoolean() + "\n");
        }
        return text.toString();
    }
}
