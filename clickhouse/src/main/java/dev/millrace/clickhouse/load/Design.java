package dev.millrace.clickhouse.load;

import static java.util.stream.Collectors.joining;

import dev.millrace.clickhouse.client.Request;
import dev.millrace.clickhouse.table.Definition;
import dev.millrace.clickhouse.table.Server;
import dev.millrace.clickhouse.table.TableName;
import dev.millrace.core.error.Messages;
import dev.millrace.core.error.UsageException;
import dev.millrace.core.type.Field;
import dev.millrace.core.type.Schema;
import dev.millrace.formats.clickhouse.WireColumn;
import java.io.Serializable;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/// The tables of one load, settled before anything is read.
///
/// @param columns for each column of the rows, the table's
/// @param staging what follows a staging table's name in `CREATE TABLE`
/// @param successor the same for a table that will take the target's name
/// @param existing the target as it was found, if it was
/// @param ordered whether the order of the inserts decides which rows the table keeps
public record Design(
        List<WireColumn> columns,
        String staging,
        String successor,
        @Nullable Definition existing,
        boolean ordered) implements Serializable {
    private static final String PLAIN = "MergeTree";
    private static final Pattern ATTACHABLE = Pattern.compile(
            "(Replacing|Summing|Aggregating|Collapsing|VersionedCollapsing|Coalescing|Graphite)?MergeTree");
    private static final Pattern KEYS = Pattern.compile(" (PARTITION BY|PRIMARY KEY|ORDER BY) ");

    /// An engine that folds rows takes a merged part for one that is folded already, so it must get none.
    private static final String UNMERGED = "max_bytes_to_merge_at_max_space_in_pool = 1, "
            + "parts_to_delay_insert = 100000, parts_to_throw_insert = 100000";

    /// @param orderBy the columns of the sorting key, which ClickHouse does not let be `Nullable`
    public static Design ofNew(Schema schema, List<String> orderBy, Server server) {
        for (String key : orderBy) {
            if (!schema.names().contains(key)) {
                throw new UsageException(
                        "order_by names no column: " + Messages.quote(key) + Messages.suggest(key, schema.names()));
            }
        }
        List<WireColumn> columns = schema.fields().stream()
                .map(field -> field.nullable() && orderBy.contains(field.name())
                        ? new Field(field.name(), field.type(), false)
                        : field)
                .map(field -> new WireColumn(field.name(), server.typeFor(field)))
                .toList();
        String definition = columns.stream()
                        .map(column -> Request.identifier(column.name()) + " "
                                + column.type().name())
                        .collect(joining(", ", "(", ")"))
                + " ENGINE = MergeTree ORDER BY "
                + orderBy.stream()
                        .map(Request::identifier)
                        .collect(joining(", ", orderBy.isEmpty() ? "tuple(" : "(", ")"));
        return new Design(columns, definition, definition, null, false);
    }

    /// Staging tables are plain `MergeTree`s with the target's keys, in which every row stays to be counted.
    public static Design ofExisting(Schema schema, TableName target, Definition table, Server server) {
        String keys = keys(target, table);
        boolean folding = !table.engine().equals(PLAIN);
        String settings = folding ? (keys.contains(" SETTINGS ") ? ", " : " SETTINGS ") + UNMERGED : "";
        String copy = "AS " + target.sql();
        return new Design(
                match(schema, target, table, server),
                copy + " ENGINE = " + PLAIN + keys + settings,
                copy,
                table,
                folding);
    }

    private static String keys(TableName target, Definition table) {
        if (!ATTACHABLE.matcher(table.engine()).matches()) {
            throw new UsageException("cannot load " + target + ": its engine " + table.engine()
                    + " is not supported; a load is published whole only in a MergeTree table that is not replicated");
        }
        if (table.feedsViews()) {
            throw new UsageException("cannot load " + target + ": its materialised views "
                    + Messages.printable(table.views())
                    + " would miss the rows; load another table, and INSERT ... SELECT from that");
        }
        Matcher keys = KEYS.matcher(table.engineClause());
        if (!keys.find()) {
            throw new UsageException(
                    "cannot load " + target + ": MergeTree's old syntax, without ORDER BY, is not supported");
        }
        return table.engineClause().substring(keys.start());
    }

    private static List<WireColumn> match(Schema schema, TableName target, Definition table, Server server) {
        List<WireColumn> columns = schema.names().stream()
                .map(name -> writable(table.column(name, target), target, server))
                .toList();
        Set<String> given = Set.copyOf(schema.names());
        for (Definition.Member column : table.columns()) {
            if (!given.contains(column.name()) && column.defaultKind().isEmpty() && !column.isNullable()) {
                throw new UsageException("the rows lack the column " + Messages.quote(column.name()) + " of " + target
                        + ", which has no DEFAULT and is not Nullable");
            }
        }
        return columns;
    }

    private static WireColumn writable(Definition.Member column, TableName target, Server server) {
        String problem = "cannot write the column " + Messages.quote(column.name()) + " of " + target + ": ";
        if (!column.isOrdinary()) {
            throw new UsageException(problem + "it is " + column.defaultKind());
        }
        return new WireColumn(
                column.name(),
                server.type(column.type())
                        .orElseThrow(() -> new UsageException(
                                problem + "its type " + Messages.printable(column.type()) + " is not supported")));
    }
}
