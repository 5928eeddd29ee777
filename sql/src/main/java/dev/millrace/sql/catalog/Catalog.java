package dev.millrace.sql.catalog;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.millrace.core.error.JobException;
import dev.millrace.core.error.Messages;
import dev.millrace.core.error.UsageException;
import dev.millrace.sql.syntax.Command;
import dev.millrace.sql.syntax.Parser;
import dev.millrace.sql.syntax.Statement;
import dev.millrace.sql.syntax.TableId;
import java.io.IOException;
import java.net.URLDecoder;
import java.nio.channels.FileChannel;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/// The databases and tables under a directory, which is made only when something is put there.
///
/// ```
/// tables/DATABASE/TABLE.sql   a header with the format's version and the storage's name, then CREATE TABLE
/// data/STORAGE.*              the rows of a local table, and its draft while it is being created
/// ```
///
/// A definition may hold keys, so all of it is for its owner alone. Each change is one rename, so several processes can
/// share a catalog, and a kill leaves it whole.
public final class Catalog {
    public static final String DEFAULT_DATABASE = "default";
    public static final String SYSTEM_DATABASE = "system";

    private static final int FORMAT = 1;
    private static final Pattern HEADER = Pattern.compile("-- millrace table, format (\\d+), storage ([0-9a-f-]+)\n");
    private static final String EXTENSION = ".sql";
    private static final FileAttribute<?> OWNER_ONLY =
            PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------"));

    private final Path directory;

    public Catalog(Path directory) {
        this.directory = directory.toAbsolutePath().normalize();
    }

    public Path dataDirectory() {
        return directory.resolve("data");
    }

    /// Where a table keeps its rows.
    public Path dataFile(Definition table, String extension) {
        return dataDirectory().resolve(table.storage() + "." + extension);
    }

    /// Where a local table keeps its rows.
    public Path databaseFile(Definition table) {
        return dataFile(table, "duckdb");
    }

    /// Makes a place for the rows of a new table. Close the draft once the table is added, or its rows are deleted.
    public Draft draft(Definition table) {
        makeDirectory(dataDirectory());
        return new Draft(dataFile(table, Draft.EXTENSION));
    }

    /// Removes what processes have left that were killed as they added, replaced or dropped a table. Returns the number
    /// of those tables.
    public int deleteAbandonedRows() {
        String suffix = "." + Draft.EXTENSION;
        return (int) names(dataDirectory())
                .filter(name -> name.endsWith(suffix))
                .filter(mark -> Draft.ifAbandoned(dataDirectory().resolve(mark), () -> {
                    String storage = mark.substring(0, mark.length() - suffix.length());
                    databases().forEach(database -> deleteAll(databaseDirectory(database), "." + storage + "."));
                    if (definitions().noneMatch(table -> table.storage().equals(storage))) {
                        deleteStorage(storage);
                    }
                    delete(dataDirectory().resolve(mark));
                }))
                .count();
    }

    /// The tables of all databases.
    public Stream<Definition> definitions() {
        return databases().stream()
                .flatMap(database -> tables(database).stream().map(table -> new TableId(database, table)))
                .flatMap(id -> find(id).stream());
    }

    public List<String> databases() {
        return Stream.concat(
                        Stream.of(DEFAULT_DATABASE, SYSTEM_DATABASE),
                        names(directory.resolve("tables")).map(Catalog::decode))
                .distinct()
                .sorted()
                .toList();
    }

    public void requireDatabase(String name) {
        if (!databases().contains(name)) {
            throw new UsageException(
                    "there is no database " + Messages.quote(name) + Messages.suggest(name, databases()));
        }
    }

    public void createDatabase(String name) {
        makeDirectory(databaseDirectory(name));
    }

    public void dropDatabase(String name) {
        if (name.equals(DEFAULT_DATABASE) || name.equals(SYSTEM_DATABASE)) {
            throw new UsageException("the database " + name + " cannot be dropped");
        }
        // If one table cannot go, none does.
        tables(name).forEach(table -> guard(new TableId(name, table)).close());
        tables(name).forEach(table -> find(new TableId(name, table)).ifPresent(this::drop));
        names(databaseDirectory(name))
                .forEach(leftover -> delete(databaseDirectory(name).resolve(leftover)));
        delete(databaseDirectory(name));
    }

    public List<String> tables(String database) {
        return names(databaseDirectory(database))
                .filter(name -> name.endsWith(EXTENSION))
                .map(name -> decode(name.substring(0, name.length() - EXTENSION.length())))
                .sorted()
                .toList();
    }

    /// @param id with its database
    public Optional<Definition> find(TableId id) {
        Path file = definitionFile(id);
        try {
            return Optional.of(parse(Files.readString(file), id, file));
        } catch (NoSuchFileException _) {
            return Optional.empty();
        } catch (IOException e) {
            throw JobException.cannot("read " + file, e);
        }
    }

    private static Definition parse(String text, TableId id, Path file) {
        Matcher header = HEADER.matcher(text);
        if (header.lookingAt() && !header.group(1).equals(Integer.toString(FORMAT))) {
            throw new JobException("cannot read " + file + ": a later release of millrace wrote it");
        }
        List<Command> commands = header.lookingAt() ? Parser.script(text) : List.of();
        if (commands.size() == 1
                && commands.getFirst().statement() instanceof Statement.CreateTable create
                && create.engine() != null) {
            return new Definition(id, create.columns(), create.engine(), header.group(2));
        }
        throw new JobException("cannot read " + file + ": it is not the definition of a table");
    }

    /// Publishes a table, whose rows are in place. Returns false if one of that name exists and may not be replaced.
    public boolean add(Definition table, boolean replace) {
        Path file = definitionFile(table.id());
        Optional<Definition> old = (replace ? find(table.id()) : Optional.<Definition>empty())
                .filter(replaced -> !replaced.storage().equals(table.storage()));
        old.ifPresent(this::markForDeletion);
        createDatabase(requireNonNull(table.id().database()));
        try {
            Path staged = Files.createTempFile(file.getParent(), "." + table.storage() + ".", ".tmp");
            try {
                String header = "-- millrace table, format " + FORMAT + ", storage " + table.storage() + "\n";
                Files.writeString(staged, header + table.toSql() + "\n", StandardOpenOption.SYNC);
                if (replace) {
                    Files.move(staged, file, StandardCopyOption.ATOMIC_MOVE);
                } else {
                    Files.createLink(file, staged); // Unlike a rename, it fails if the name is taken.
                }
            } finally {
                Files.deleteIfExists(staged);
            }
            try (FileChannel parent = FileChannel.open(requireNonNull(file.getParent()))) {
                parent.force(true);
            }
        } catch (FileAlreadyExistsException _) {
            return false;
        } catch (IOException e) {
            throw JobException.cannot("write " + file, e);
        }
        old.ifPresent(this::deleteRows);
        return true;
    }

    public void drop(Definition table) {
        try (var _ = guard(table)) {
            markForDeletion(table);
            delete(definitionFile(table.id()));
            deleteRows(table);
        }
    }

    /// A kill may come between taking a table out of the catalog and deleting its rows.
    private void markForDeletion(Definition table) {
        Draft.abandon(dataFile(table, Draft.EXTENSION));
    }

    /// To be held while the table of this name, if there is one, is replaced.
    public WriterGuard guard(TableId id) {
        return find(id).map(this::guard).orElse(WriterGuard.NONE);
    }

    private WriterGuard guard(Definition table) {
        return WriterGuard.take(table.id(), databaseFile(table));
    }

    /// Removes the files of a table that is not, or no longer, in the catalog.
    public void deleteRows(Definition table) {
        deleteStorage(table.storage());
    }

    private void deleteStorage(String storage) {
        deleteAll(dataDirectory(), storage + ".");
    }

    /// A draft's mark goes last, as it leads to the rest.
    private static void deleteAll(Path parent, String prefix) {
        names(parent)
                .filter(name -> name.startsWith(prefix))
                .sorted(Comparator.comparing(name -> name.endsWith(Draft.EXTENSION)))
                .forEach(name -> delete(parent.resolve(name)));
    }

    private Path databaseDirectory(String name) {
        return directory.resolve("tables").resolve(encode(name));
    }

    private Path definitionFile(TableId id) {
        return databaseDirectory(requireNonNull(id.database())).resolve(encode(id.table()) + EXTENSION);
    }

    /// Any name stays one file of its own, also where the file system ignores letter case.
    private static String encode(String name) {
        if (name.isEmpty()) {
            throw new UsageException("a name cannot be empty");
        }
        var encoded = new StringBuilder();
        for (byte b : name.getBytes(UTF_8)) {
            boolean plain = b == '_' || (b >= 'a' && b <= 'z') || (b >= '0' && b <= '9');
            encoded.append(plain ? Character.toString(b) : "%" + HexFormat.of().toHexDigits(b));
        }
        return encoded.toString();
    }

    private static String decode(String name) {
        return URLDecoder.decode(name, UTF_8);
    }

    private static Stream<String> names(Path parent) {
        try (Stream<Path> entries = Files.list(parent)) {
            return entries.map(entry -> entry.getFileName().toString()).toList().stream();
        } catch (NoSuchFileException _) {
            return Stream.empty();
        } catch (IOException e) {
            throw JobException.cannot("list " + parent, e);
        }
    }

    private static void makeDirectory(Path path) {
        try {
            Files.createDirectories(path, OWNER_ONLY);
        } catch (IOException e) {
            throw JobException.cannot("create " + path, e);
        }
    }

    private static void delete(Path path) {
        try {
            Files.deleteIfExists(path);
        } catch (IOException e) {
            throw JobException.cannot("delete " + path, e);
        }
    }
}
