package dev.millrace.sql.query;

import dev.millrace.core.batch.Batch;
import dev.millrace.core.error.MillraceException;
import dev.millrace.core.job.Feed;
import dev.millrace.core.job.ReadPlan;
import dev.millrace.core.runtime.JobContext;
import dev.millrace.core.runtime.Log;
import dev.millrace.core.runtime.Resources;
import dev.millrace.core.type.Schema;
import dev.millrace.sql.duck.Database;
import dev.millrace.sql.duck.DuckText;
import dev.millrace.sql.function.Spellings;
import dev.millrace.sql.syntax.Expr;
import dev.millrace.sql.syntax.From;
import dev.millrace.sql.syntax.Parser;
import dev.millrace.sql.syntax.Position;
import dev.millrace.sql.syntax.Query;
import dev.millrace.sql.type.SqlType;
import dev.millrace.testkit.ClickHouse;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// Runs queries through the translator on DuckDB, and on ClickHouse, with the same tables in both.
final class Engines implements Relations, AutoCloseable {
    private static final Pattern TABLE =
            Pattern.compile("TABLE (\\w+)\\s+(?:AS\\s+(.*)|\\((.*?)\\)\\s+VALUES\\s+(.*))", Pattern.DOTALL);
    private static final String USE_NULLS = " SETTINGS join_use_nulls = 1";

    /// Otherwise ClickHouse turns `min(x + 2)` into `min(x) + 2`, which is 2 for no rows.
    private static final String NO_REWRITES = "optimize_arithmetic_operations_in_aggregate_functions = 0";

    private final Database database = Database.open(null);
    private final JobContext context = new JobContext(Resources.defaults(), Log.NONE);
    private final Map<String, List<Relation.Column>> tables = new HashMap<>();

    static QueryOptions options(
            @Nullable List<Relation.Column> targets, QueryOptions.Composites composites, boolean joinUseNulls) {
        return new QueryOptions(targets, composites, joinUseNulls, ZoneOffset.UTC, "default");
    }

    static List<Relation.Column> columns(String structure) {
        return Parser.structure(structure, Position.NONE).stream()
                .map(column -> new Relation.Column(column.name(), column.type(), false, false))
                .toList();
    }

    /// @param rows such as `(1, 'a'), (2, 'b')`
    static Query values(String rows) {
        List<Expr> written = ((Expr.Call) Parser.expression("[" + rows + "]")).arguments();
        return new Query.Values(
                written.stream()
                        .map(row ->
                                row instanceof Expr.Call call && call.function().equals("tuple")
                                        ? call.arguments()
                                        : List.of(row))
                        .toList(),
                Position.NONE);
    }

    @Override
    public Relation table(From.Table table) {
        List<Relation.Column> columns = tables.get(table.name().table());
        if (columns == null) {
            throw table.at().error("there is no table " + table.name());
        }
        return new Relation(DuckText.identifier(table.name().table()), columns);
    }

    /// Knows only `numbers(n)`.
    @Override
    public Relation function(Expr.Call call) {
        return new Relation(
                "(SELECT CAST(range AS UBIGINT) AS c0 FROM range("
                        + ((Expr.Whole) call.arguments().getFirst()).value() + "))",
                columns("number UInt64"));
    }

    Answer run(Translation translation) {
        translation.install(database);
        Schema schema = translation.schema();
        List<List<String>> rows = new ArrayList<>();
        ReadPlan plan = database.query(translation.sql(), schema, List.of(), translation.keepsOrder())
                .plan(context);
        try (Feed feed = plan.open(0, 1, context)) {
            for (Feed.Cursor cursor = feed.newCursor(); cursor.claim(); ) {
                Batch batch = cursor.read();
                IntStream.range(0, batch.rows())
                        .forEach(row -> rows.add(IntStream.range(0, schema.size())
                                .mapToObj(i -> batch.column(i).isNull(row)
                                        ? Answer.NULL
                                        : Spellings.of(schema.field(i).type(), batch.column(i), row))
                                .toList()));
            }
        }
        return new Answer(
                schema.names(),
                translation.types().stream().map(SqlType::toString).toList(),
                rows);
    }

    Answer run(String sql) {
        return run(Translator.translate(
                parse(sql), this, options(null, QueryOptions.Composites.LITERAL, sql.endsWith(USE_NULLS))));
    }

    private static Query parse(String sql) {
        return Parser.query(sql.replace(USE_NULLS, ""));
    }

    /// Returns what is wrong with the cases, each of which starts a line.
    String check(List<Case> cases) {
        var report = new StringBuilder();
        for (Case each : cases) {
            List<String> faults;
            try {
                faults = faults(each);
            } catch (RuntimeException e) {
                boolean wanted = each.marker().equals("!")
                        && e instanceof MillraceException
                        && String.valueOf(e.getMessage()).contains(each.argument());
                faults = wanted ? List.of() : List.of(e.toString());
            }
            if (!faults.isEmpty()) {
                report.append('\n')
                        .append(each.sql())
                        .append(faults.stream().map(fault -> "\n    " + fault).collect(Collectors.joining()));
            }
        }
        return report.toString();
    }

    private List<String> faults(Case each) {
        Matcher table = TABLE.matcher(each.sql());
        if (table.matches()) {
            create(table.group(1), table.group(2), table.group(3), table.group(4));
            return List.of();
        }
        Answer ours = run(each.sql());
        if (each.marker().equals("!") || each.marker().equals("=")) {
            return each.marker().equals("=") && ours.text().equals(each.argument())
                    ? List.of()
                    : List.of("gave " + ours.text());
        }
        Answer theirs =
                Answer.ofClickHouse(each.sql() + (each.sql().endsWith(USE_NULLS) ? ", " : " SETTINGS ") + NO_REWRITES);
        boolean ordered = parse(each.sql()) instanceof Query.Select select
                && !select.orderBy().isEmpty();
        return ordered
                ? ours.differences(theirs, each.marker())
                : ours.sorted().differences(theirs.sorted(), each.marker());
    }

    private void create(String name, @Nullable String query, String structure, String rows) {
        Translation translation = Translator.translate(
                query == null ? values(rows) : parse(query),
                this,
                options(query == null ? columns(structure) : null, QueryOptions.Composites.NATIVE, false));
        translation.install(database);
        database.execute(
                "CREATE OR REPLACE TABLE " + DuckText.identifier(name) + " AS " + translation.sql(), context, true);
        tables.put(
                name,
                IntStream.range(0, translation.types().size())
                        .mapToObj(i -> new Relation.Column(
                                translation.schema().names().get(i),
                                translation.types().get(i),
                                false,
                                false))
                        .toList());
        ClickHouse.query("DROP TABLE IF EXISTS " + name, "TSV");
        ClickHouse.query(
                "CREATE TABLE " + name
                        + (query == null ? " (" + structure + ") ENGINE = Memory" : " ENGINE = Memory AS " + query),
                "TSV");
        if (query == null) {
            ClickHouse.query("INSERT INTO " + name + " VALUES " + rows, "TSV");
        }
    }

    @Override
    public void close() {
        database.close();
        context.close();
    }
}
