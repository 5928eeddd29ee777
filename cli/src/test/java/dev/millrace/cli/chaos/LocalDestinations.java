package dev.millrace.cli.chaos;

import dev.millrace.cli.chaos.Rows.Row;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Properties;
import java.util.stream.Stream;

final class LocalDestinations {
    private LocalDestinations() {}

    private static List<String> filesBut(Path directory, List<Path> expected) throws IOException {
        try (Stream<Path> paths = Files.walk(directory)) {
            return paths.filter(path -> Files.isRegularFile(path) && !expected.contains(path))
                    .map(path -> directory.relativize(path).toString())
                    .toList();
        }
    }

    static final class File implements Destination {
        private final Path file;

        File(Path directory) throws IOException {
            file = Files.createDirectory(directory.resolve("out")).resolve("t.csv");
        }

        @Override
        public List<String> arguments() {
            return List.of(file.toString());
        }

        @Override
        public void fill() throws IOException {
            Files.write(file, Rows.toCsv(Rows.OLD));
        }

        @Override
        public Optional<List<Row>> read() throws IOException {
            return Files.exists(file) ? Optional.of(Rows.fromCsv(Files.readString(file))) : Optional.empty();
        }

        @Override
        public List<String> leftovers() throws IOException {
            return filesBut(file.getParent(), List.of(file));
        }

        @Override
        public String stamp() {
            return Long.toString(file.toFile().length());
        }
    }

    /// Read by DuckDB's own driver.
    static final class Table implements Destination {
        private final Path root;
        private final Path definition;
        private final Launcher launcher;

        Table(Path directory, Launcher launcher) throws IOException {
            this.root = Files.createDirectory(directory.resolve("out"));
            this.definition = root.resolve("tables/default/t.sql");
            this.launcher = launcher;
        }

        @Override
        public List<String> arguments() {
            return List.of("table:t", "--path", root.toString());
        }

        @Override
        public void fill() throws IOException, InterruptedException {
            Path old = Files.write(root.resolveSibling("old.csv"), Rows.toCsv(Rows.OLD));
            launcher.succeed(Launcher.copy(old.toString(), this));
        }

        /// The definition's first line ends with the name of the table's file.
        private Path storage() throws IOException {
            String header = Files.readAllLines(definition).getFirst();
            return root.resolve("data/" + header.substring(header.lastIndexOf(' ') + 1) + ".duckdb");
        }

        @Override
        public Optional<List<Row>> read() throws IOException {
            if (!Files.exists(definition)) {
                return Optional.empty();
            }
            var readOnly = new Properties();
            readOnly.setProperty("duckdb.read_only", "true");
            try (Connection file = DriverManager.getConnection("jdbc:duckdb:" + storage(), readOnly);
                    Statement statement = file.createStatement();
                    ResultSet found = statement.executeQuery("FROM data ORDER BY 1")) {
                List<Row> rows = new ArrayList<>();
                while (found.next()) {
                    rows.add(new Row(found.getLong(1), found.getString(2)));
                }
                return Optional.of(rows);
            } catch (SQLException e) {
                throw new IOException(e);
            }
        }

        /// A write-ahead log is part of its table.
        @Override
        public List<String> leftovers() throws IOException {
            return filesBut(
                    root,
                    Files.exists(definition) ? List.of(definition, storage(), Path.of(storage() + ".wal")) : List.of());
        }

        @Override
        public String stamp() {
            return definition.toFile().lastModified()
                    + Stream.ofNullable(root.resolve("data").toFile().listFiles())
                            .flatMap(Stream::of)
                            .filter(file -> definition.toFile().exists())
                            .map(file -> file.getName() + file.length())
                            .toList()
                            .toString();
        }
    }
}
