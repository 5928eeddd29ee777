package dev.millrace.cli.chaos;

import dev.millrace.cli.chaos.Rows.Row;
import dev.millrace.testkit.google.GoogleStandIn;
import dev.millrace.testkit.relay.Request;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

final class SplitDestinations {
    private SplitDestinations() {}

    /// Local directories. A new root is staged beside itself.
    record Hive(Path home) implements Destination {
        private static final String FILE = "t/part=\\d+/[^./]+\\.csv";

        Hive {
            var _ = home.toFile().mkdir();
        }

        @Override
        public List<String> arguments() {
            return List.of(home.resolve("t").toString());
        }

        @Override
        public List<String> copyOptions() {
            return List.of("--to=csv", "--select=id, note, id % 40 AS part", "--partition-by=part");
        }

        @Override
        public void fill() throws IOException {
            Files.write(Files.createDirectories(home.resolve("t/part=0")).resolve("old.csv"), Rows.toCsv(Rows.OLD));
        }

        private List<String> files(boolean published) throws IOException {
            try (Stream<Path> paths = Files.walk(home)) {
                return paths.filter(Files::isRegularFile)
                        .map(path -> home.relativize(path).toString())
                        .filter(name -> name.matches(FILE) == published)
                        .toList();
            }
        }

        @Override
        public Optional<List<Row>> read() throws IOException {
            List<Row> rows = new ArrayList<>();
            for (String file : files(true)) {
                rows.addAll(Rows.fromCsv(Files.readString(home.resolve(file))));
            }
            return rows.isEmpty() ? Optional.empty() : Optional.of(Rows.sorted(rows));
        }

        @Override
        public List<String> leftovers() throws IOException {
            return files(false);
        }

        @Override
        public String stamp() {
            return Boolean.toString(Files.exists(home.resolve("t/part=7")));
        }
    }

    record Numbered(GoogleStandIn google) implements Destination {
        private static final String BUCKET = "bucket";
        private static final String FILE = "t\\.\\d{5}\\.csv";

        Numbered {
            google.storage().createBucket(BUCKET);
        }

        @Override
        public List<String> arguments() {
            return List.of("gs://" + BUCKET + "/t.csv");
        }

        @Override
        public List<String> copyOptions() {
            return List.of("--max-file-size=400K");
        }

        /// An append goes on after this number. A large replace overwrites it, and a small one removes it.
        @Override
        public void fill() {
            google.storage().put(BUCKET, "t.00009.csv", Rows.toCsv(Rows.OLD));
        }

        private Stream<String> names(boolean published) {
            return google.storage().names(BUCKET).stream().filter(name -> name.matches(FILE) == published);
        }

        @Override
        public Optional<List<Row>> read() {
            return Optional.of(names(true)
                            .sorted()
                            .flatMap(name -> Rows.fromCsv(google.storage().get(BUCKET, name)).stream())
                            .toList())
                    .filter(rows -> !rows.isEmpty());
        }

        @Override
        public List<String> leftovers() {
            return names(false).toList();
        }

        @Override
        public boolean isCommit(Request request) {
            return request.is("POST .*/compose");
        }
    }
}
