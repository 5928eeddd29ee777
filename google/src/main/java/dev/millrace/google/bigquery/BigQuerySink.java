package dev.millrace.google.bigquery;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.google.api.services.bigquery.model.Dataset;
import com.google.api.services.bigquery.model.Table;
import com.google.api.services.bigquery.model.TableSchema;
import dev.millrace.core.error.ExistsException;
import dev.millrace.core.error.JobException;
import dev.millrace.core.error.Messages;
import dev.millrace.core.error.UsageException;
import dev.millrace.core.job.Input;
import dev.millrace.core.job.Leftovers;
import dev.millrace.core.job.NullSink;
import dev.millrace.core.job.ResumableSink;
import dev.millrace.core.job.WritePlan;
import dev.millrace.core.runtime.JobContext;
import dev.millrace.core.runtime.Log;
import dev.millrace.core.state.Journal;
import dev.millrace.core.type.DataType;
import dev.millrace.core.type.Field;
import dev.millrace.core.type.Schema;
import dev.millrace.google.bigquery.api.Json;
import dev.millrace.google.bigquery.api.Tables;
import dev.millrace.google.bigquery.load.LoadLeftovers;
import dev.millrace.google.bigquery.load.LoadPlan;
import dev.millrace.google.bigquery.load.ShardFormat;
import dev.millrace.google.bigquery.load.Site;
import dev.millrace.google.bigquery.load.TableChange;
import dev.millrace.google.bigquery.schema.TableName;
import dev.millrace.google.bigquery.settings.Columns;
import dev.millrace.google.bigquery.settings.Destination;
import dev.millrace.google.bigquery.settings.JobPolicy;
import dev.millrace.google.bigquery.settings.Layout;
import dev.millrace.google.bigquery.settings.Transfer;
import dev.millrace.google.bigquery.table.Layouts;
import dev.millrace.google.bigquery.table.TableDesign;
import dev.millrace.google.client.GoogleAccess;
import dev.millrace.google.client.GoogleClient;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/// Loads rows into a temporary table, counts them there, and publishes them with one copy job.
public record BigQuerySink(
        GoogleAccess access,
        Destination destination,
        Columns columns,
        Layout layout,
        Transfer transfer,
        JobPolicy policy)
        implements ResumableSink {
    /// Where BigQuery makes a dataset that is given no location.
    private static final String DEFAULT_LOCATION = "US";

    private record Found(boolean exists) {}

    @Override
    public boolean adds() {
        return destination.mode() == Destination.Mode.APPEND;
    }

    @Override
    public Leftovers leftovers() {
        return new LoadLeftovers(access, policy.project(), destination.table(), transfer.via());
    }

    @Override
    public WritePlan plan(Schema schema, List<Input> inputs, JobContext context) {
        GoogleClient client = context.get(access);
        var tables = new Tables(client);
        String project = project(client);
        Destination target = destination.orInProject(project);
        String location = locate(target, tables);
        Table existing = tables.find(target.table().whole()).orElse(null);
        Journal journal = context.journal();
        journal.requireSame("table's name", target.table()::toString);
        if (!TableChange.hasBegun(journal)) {
            checkTable(target, existing, tables, context.log());
        }

        var design = new TableDesign(schema, columns, template(target, tables), target, existing, context.log());
        Table definition =
                Layouts.define(layout, target, existing, context.log()).setSchema(design.schema());
        var format = ShardFormat.choose(transfer, policy, schema, design.mappings());
        if (inputs.isEmpty()) {
            return new NullSink().plan(schema, inputs, context); // An incremental run with nothing new.
        }
        if (!TableChange.hasBegun(journal)) {
            journal.requireSame("table's columns", () -> design.loadedColumns().toString());
        }
        format.warmUp(context);
        var site = new Site(
                access,
                policy.inProject(project),
                location,
                target.table(),
                Json.of(Table.class, definition),
                format.loadJob(design.loadedColumns(), columns.dropUnknown(), policy));
        boolean isNew = !journal.recall("table", Found.class, () -> new Found(existing != null)).exists;
        var change = new TableChange(
                target,
                design.changesKeptColumns(),
                existing != null && !Layouts.isSame(definition, existing),
                isNew || target.mode() == Destination.Mode.RECREATE ? layout.description() : null);
        return LoadPlan.of(site, change, transfer, format, schema, inputs.size());
    }

    @Override
    public Optional<List<Field>> ownColumns(JobContext context) {
        GoogleClient client = context.get(access);
        Destination target = destination.orInProject(project(client));
        return target.keepsTable()
                ? new Tables(client).find(target.table().whole()).map(BigQuerySink::textColumns)
                : Optional.empty();
    }

    private static List<Field> textColumns(Table table) {
        return Optional.ofNullable(table.getSchema()).map(TableSchema::getFields).orElse(List.of()).stream()
                .filter(column -> "STRING".equals(column.getType()))
                .map(column -> new Field(column.getName(), DataType.STRING, !"REQUIRED".equals(column.getMode())))
                .toList();
    }

    private String project(GoogleClient client) {
        return Optional.ofNullable(policy.project())
                .or(client::project)
                .orElseThrow(() -> new UsageException("the Google credentials name no project; set 'project'"));
    }

    /// The location of the dataset, and so of all jobs.
    private static String locate(Destination target, Tables tables) {
        String location = locate(target.table(), target.location(), target, tables);
        if (target.backup() != null) {
            locate(target.backup(), location, target, tables);
        }
        return location;
    }

    private static String locate(TableName table, @Nullable String wanted, Destination target, Tables tables) {
        Optional<Dataset> dataset = tables.datasetOf(table);
        if (dataset.isEmpty() && !target.createDataset()) {
            throw new JobException("there is no dataset " + table.describeDataset()
                    + "; create it first, and mind that letter case counts");
        }
        String location = dataset.map(Dataset::getLocation).orElse(requireNonNullElse(wanted, DEFAULT_LOCATION));
        if (wanted != null && !wanted.equalsIgnoreCase(location)) {
            throw new JobException("the dataset " + table.describeDataset() + " is in " + Messages.quote(location)
                    + ", not in " + Messages.quote(wanted));
        }
        return location;
    }

    private static void checkTable(Destination target, @Nullable Table existing, Tables tables, Log log) {
        TableName table = target.table().whole();
        if (target.table().equals(target.backup()) || table.equals(target.backup())) {
            throw new UsageException("the backup of " + target.table() + " must be another table");
        }
        if (existing == null) {
            if (!target.createTable()) {
                throw new JobException("there is no table " + table + "; create it, or set auto_create_table: true");
            }
            return;
        }
        if (target.mode() == Destination.Mode.CREATE) {
            throw new ExistsException(table + " already exists", "use --mode append or --mode replace");
        }
        if (!requireNonNullElse(existing.getType(), "TABLE").equals("TABLE")) {
            throw new JobException(
                    "cannot load " + table + ": it is a " + Messages.printable(existing.getType()) + ", not a table");
        }
        tables.requirePermissions(table, "bigquery.tables.updateData");
        if (!target.keepsTable()) {
            checkRowAccess(table, tables, log);
        }
    }

    private static void checkRowAccess(TableName table, Tables tables, Log log) {
        Optional<Boolean> restricted = tables.hasRowAccessPolicies(table);
        if (restricted.isEmpty()) {
            log.log(
                    Log.Level.WARN,
                    "Replacing " + table + " drops any row access policies that it has; "
                            + "with the permission bigquery.rowAccessPolicies.list, such a table is refused");
        } else if (restricted.get()) {
            throw new JobException("replacing " + table + " would drop its row access policies, and so "
                    + "show every row to every reader; drop them first if you mean that");
        }
    }

    private @Nullable Table template(Destination target, Tables tables) {
        if (columns.template() == null) {
            return null;
        }
        TableName name =
                columns.template().orInProject(requireNonNull(target.table().project()));
        return tables.find(name).orElseThrow(() -> new JobException("the template table " + name + " does not exist"));
    }
}
