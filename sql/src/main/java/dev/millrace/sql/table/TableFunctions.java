package dev.millrace.sql.table;

import static java.util.Objects.requireNonNullElse;

import dev.millrace.core.error.Messages;
import dev.millrace.core.file.Locations;
import dev.millrace.core.file.WriteMode;
import dev.millrace.core.format.FileType;
import dev.millrace.core.local.StandardStreams;
import dev.millrace.core.runtime.Secret;
import dev.millrace.core.split.Partitioning;
import dev.millrace.core.store.Glob;
import dev.millrace.core.store.Location;
import dev.millrace.core.type.Schema;
import dev.millrace.core.warehouse.WarehouseProvider;
import dev.millrace.s3.S3Credentials;
import dev.millrace.sql.catalog.Definition;
import dev.millrace.sql.format.SqlFormats;
import dev.millrace.sql.settings.Settings;
import dev.millrace.sql.syntax.Expr;
import dev.millrace.sql.syntax.Parser;
import dev.millrace.sql.syntax.Statement;
import dev.millrace.sql.type.SqlType;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// Makes the tables that table functions and the engines of files describe.
public final class TableFunctions {
    public static final List<String> NAMES =
            List.of("s3", "gcs", "file", "url", "numbers", "generateRandom", "bigquery", "clickhouse");

    private static final int USUAL_STRING_LENGTH = 10;
    private static final int MAX_STRING_LENGTH = 1 << 20;

    private final Expr.Call call;
    private final TableArguments arguments;
    private final Settings settings;
    private final List<Expr> partitionBy;

    private TableFunctions(Expr.Call call, @Nullable Expr partitionBy, Settings settings) {
        this.call = call;
        this.arguments = new TableArguments(call);
        this.settings = settings;
        this.partitionBy = partitionBy == null ? List.of() : Keys.of(partitionBy);
    }

    public static Table function(Expr.Call call, @Nullable Expr partitionBy, Settings settings) {
        var reader = new TableFunctions(call, partitionBy, settings);
        Table table = reader.function();
        reader.arguments.finish();
        if (partitionBy != null && !(table instanceof ExternalTable)) {
            throw partitionBy.at().error("only files can be partitioned");
        }
        return table;
    }

    /// The engine that reads and writes the same files as a table function.
    public static Expr.Call asEngine(Expr.Call function, Settings settings) {
        var reader = new TableFunctions(function, null, settings);
        if (!(reader.function() instanceof ExternalTable)) {
            throw function.at().error("only files can back a table; to keep these rows, use AS SELECT * FROM them");
        }
        reader.arguments.finish();
        return reader.arguments.asEngine(
                function.function().equalsIgnoreCase("file")
                        ? "File"
                        : function.function().toUpperCase(Locale.ROOT));
    }

    /// The same engine with an absolute path, if it has a path.
    public static Expr.Call lasting(Expr.Call engine) {
        if (!engine.function().equalsIgnoreCase("File")) {
            return engine;
        }
        TableArguments arguments = new TableArguments(engine).take("format", "path", "compression");
        return arguments.find("path").isPresent() ? arguments.asEngine(engine.function()) : engine;
    }

    /// @param storage where a `File` table without a path keeps its rows
    static ExternalTable engine(Definition table, Path storage, Settings settings) {
        Statement.Written partitionBy = table.engine().partitionBy();
        var reader =
                new TableFunctions(table.engine().call(), partitionBy == null ? null : partitionBy.value(), settings);
        ExternalTable files = reader.files(reader.engineAddress(storage), table.columns());
        reader.arguments.finish();
        return files;
    }

    /// The rows that an `INSERT` brings in a format.
    ///
    /// @param columns empty to infer them
    public static Table rowsOf(
            Statement.Rows.Formatted rows, List<Statement.ColumnDefinition> columns, Settings settings) {
        Location location = rows.text() == null
                ? Locations.parse(StandardStreams.KEY)
                : new Location(new InlineRows(rows.text()), InlineRows.KEY);
        return new ExternalTable(
                new Address(location, new Glob(location.key()), false, false),
                rows.format(),
                SqlFormats.AUTO,
                columns,
                List.of(),
                false,
                settings,
                rows.at());
    }

    public static Table rowsOf(
            Statement.Rows.FromFile rows, List<Statement.ColumnDefinition> columns, Settings settings) {
        return new ExternalTable(
                Address.ofPath(rows.path()),
                requireNonNullElse(rows.format(), SqlFormats.AUTO),
                requireNonNullElse(rows.compression(), SqlFormats.AUTO),
                columns,
                List.of(),
                false,
                settings,
                rows.at());
    }

    private Table function() {
        return switch (call.function().toLowerCase(Locale.ROOT)) {
            case "s3", "gcs" -> {
                arguments
                        .take("url")
                        .takeKeys(SqlFormats::isFormat)
                        .take("format", "structure", "compression", "partition_strategy");
                yield files(bucket(), structure());
            }
            case "file" -> {
                arguments.take("path", "format", "structure", "compression");
                yield files(located("path", Address::ofPath), structure());
            }
            case "url" -> {
                arguments.take("url", "format", "structure", "compression");
                yield files(web(), structure());
            }
            case "numbers", "numbers_mt" -> numbers();
            case "generaterandom" -> random();
            case "bigquery", "clickhouse" -> warehouse();
            default ->
                throw call.at()
                        .error("the table function " + Messages.quote(call.function()) + " is not supported; those are "
                                + String.join(", ", NAMES));
        };
    }

    private Address engineAddress(Path storage) {
        return switch (call.function().toLowerCase(Locale.ROOT)) {
            case "s3", "gcs" -> {
                arguments
                        .take("url")
                        .takeKeys(SqlFormats::isFormat)
                        .take("format", "compression", "partition_strategy");
                yield bucket();
            }
            case "url" -> {
                arguments.take("url", "format", "compression");
                yield web();
            }
            case "file" -> {
                arguments.take("format", "path", "compression");
                yield arguments.find("path").isPresent()
                        ? located("path", Address::ofPath)
                        : Address.ofStorage(storage);
            }
            default ->
                throw call.at()
                        .error("the engine " + Messages.quote(call.function())
                                + " is not supported; those are MergeTree, Memory, S3, File and URL");
        };
    }

    private ExternalTable files(Address address, List<Statement.ColumnDefinition> columns) {
        String strategy = address.location().key().contains(Partitioning.PLACEHOLDER) ? "wildcard" : "hive";
        if (!arguments.find("partition_strategy").orElse(strategy).equalsIgnoreCase(strategy)) {
            throw arguments
                    .at("partition_strategy")
                    .error("the strategy is 'wildcard' for a name with " + Partitioning.PLACEHOLDER
                            + ", and else 'hive'");
        }
        return new ExternalTable(
                address,
                format(address),
                arguments.find("compression").orElse(SqlFormats.AUTO),
                columns,
                partitionBy,
                arguments.count("partition_columns_in_data_file").orElse(0L) != 0,
                settings,
                call.at());
    }

    /// Beside an address that may need keys, a word that names no format may be one of them, and is not shown.
    private String format(Address address) {
        String format = arguments.find("format").orElse(SqlFormats.AUTO);
        if (address.location().store().isRemote() && !format.equals(SqlFormats.AUTO) && !SqlFormats.isFormat(format)) {
            throw arguments
                    .at("format")
                    .error("this is no format that ClickHouse knows" + Messages.suggest(format, SqlFormats.names()));
        }
        return format;
    }

    /// A single word declares no column, and may be a secret in the wrong place.
    private List<Statement.ColumnDefinition> structure() {
        Optional<String> text = arguments.find("structure");
        if (text.isPresent() && !text.get().matches("(?s).*[\\s`\"].*")) {
            throw arguments.at("structure").error("expected columns with their types, as in 'id UInt32, name String'");
        }
        return text.map(columns -> Parser.structure(columns, arguments.at("structure")))
                .orElse(List.of());
    }

    private Address bucket() {
        Optional<Secret> token = arguments.find("session_token").map(Secret::new);
        Optional<Secret> id =
                arguments.find("access_key_id").filter(text -> !text.isEmpty()).map(Secret::new);
        Optional<Secret> secret = arguments
                .find("secret_access_key")
                .filter(text -> !text.isEmpty())
                .map(Secret::new);
        if (id.isPresent() != secret.isPresent()) {
            throw call.at().error("a key's ID and its secret go together");
        }
        S3Credentials keys = arguments.count("no_sign_request").orElse(0L) != 0
                ? new S3Credentials.Anonymous()
                : id.isEmpty()
                        ? null
                        : token.isPresent()
                                ? new S3Credentials.Session(id.get(), secret.orElseThrow(), token.get())
                                : new S3Credentials.Basic(id.get(), secret.orElseThrow());
        return located("url", url -> Address.ofBucket(url, keys));
    }

    private Address web() {
        return located(
                "url",
                url -> url.matches("(?is)(s3|gc?s)://.*")
                        ? Address.ofBucket(url, null)
                        : url.startsWith("file://")
                                ? Address.ofPath(url.substring("file://".length()))
                                : Address.ofWeb(url, arguments.headers()));
    }

    private Address located(String name, Function<String, Address> locate) {
        String text = arguments.require(name);
        return arguments.at(name).blame(() -> locate.apply(text));
    }

    private Table numbers() {
        arguments.take(call.arguments().size() > 1 ? new String[] {"start", "count", "step"} : new String[] {"count"});
        long step = arguments.count("step").orElse(1L);
        if (step == 0) {
            throw arguments.at("step").error("the step cannot be zero");
        }
        return GivenTable.numbers(
                "number",
                SqlType.UINT64,
                arguments.count("start").orElse(0L),
                arguments.count("count").orElse(Long.MAX_VALUE),
                step);
    }

    private Table random() {
        arguments.take("structure", "seed", "max_string_length", "max_array_length");
        List<Statement.ColumnDefinition> columns =
                Parser.structure(arguments.require("structure"), arguments.at("structure"));
        long length = arguments.count("max_string_length").orElse((long) USUAL_STRING_LENGTH);
        if (length > MAX_STRING_LENGTH
                || columns.stream().anyMatch(column -> column.type().isComposite())) {
            throw call.at()
                    .error("generateRandom makes no arrays or tuples, and no strings of more than " + MAX_STRING_LENGTH
                            + " bytes");
        }
        var rows = new RandomRows(
                new Schema(columns.stream()
                        .map(column -> column.type().field(column.name()))
                        .toList()),
                arguments.count("seed").orElseGet(ThreadLocalRandom.current()::nextLong),
                (int) length);
        return GivenTable.of(_ -> rows);
    }

    private Table warehouse() {
        arguments.take("table", "staging");
        String mode = arguments.find("mode").orElse("append");
        var options = new WarehouseProvider.Options(
                Stream.of(WriteMode.values())
                        .filter(known -> known.name().equalsIgnoreCase(mode))
                        .findFirst()
                        .orElseThrow(() -> arguments.at("mode").error("the mode is 'create', 'append' or 'replace'")),
                arguments.find("format").map(FileType::parse).orElse(FileType.UNKNOWN),
                arguments.find("staging").map(Locations::parse).orElse(null));
        String scheme = call.function().toLowerCase(Locale.ROOT) + "://";
        String table = arguments.require("table");
        String path = table.startsWith(scheme) ? WarehouseProvider.path(table) : table;
        WarehouseProvider warehouse = WarehouseProvider.find(scheme).orElseThrow();
        return new WarehouseTable(
                call.at().blame(() -> warehouse.sink(path, options)), () -> warehouse.source(path, null), call.at());
    }
}
