package dev.millrace.clickhouse.read;

import static java.util.stream.Collectors.joining;

import dev.millrace.clickhouse.client.Client;
import dev.millrace.clickhouse.client.Endpoint;
import dev.millrace.clickhouse.client.Request;
import dev.millrace.clickhouse.table.Definition;
import dev.millrace.clickhouse.table.Server;
import dev.millrace.clickhouse.table.TableName;
import dev.millrace.core.batch.Batch;
import dev.millrace.core.batch.Column;
import dev.millrace.core.error.Messages;
import dev.millrace.core.error.UsageException;
import dev.millrace.core.job.Feed;
import dev.millrace.core.job.Input;
import dev.millrace.core.job.ReadPlan;
import dev.millrace.core.runtime.JobContext;
import dev.millrace.core.type.DataType;
import dev.millrace.core.type.Field;
import dev.millrace.core.type.Schema;
import dev.millrace.formats.clickhouse.BinaryFormat;
import dev.millrace.formats.clickhouse.BinaryInput;
import dev.millrace.formats.clickhouse.WireType;
import java.io.Serializable;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// Reads a table with one `SELECT` of the columns that are needed, and so from one state of it.
///
/// @param selected for each field of `schema`, how it is asked for
public record TableScan(
        Endpoint endpoint, TableName table, Map<String, String> settings, Schema schema, List<Item> selected)
        implements ReadPlan {
    /// @param zone that of its times, which old servers leave out of a block's types
    record Item(String sql, ZoneId zone) implements Serializable {}

    /// Ends each block with zeros, so that the text of an error can never pass for the rest of a block.
    private static final Field SEAL = new Field("_millrace_seal", DataType.BOOL, false);

    private static final Pattern WITHOUT_TEXT = Pattern.compile("(AggregateFunction|Variant|Dynamic)\\b");

    /// @param declared the columns to read, and the types to convert them to; null for those of `SELECT *`
    public static TableScan of(
            Endpoint endpoint, TableName table, Server server, Definition definition, @Nullable Schema declared) {
        List<Definition.Member> columns = declared == null
                ? definition.columns().stream()
                        .filter(Definition.Member::isOrdinary)
                        .toList()
                : declared.names().stream()
                        .map(name -> definition.column(name, table))
                        .toList();
        List<Field> fields = new ArrayList<>();
        List<Item> items = new ArrayList<>();
        for (Definition.Member column : columns) {
            if (WITHOUT_TEXT.matcher(column.type()).lookingAt()) {
                throw new UsageException("cannot read the column " + Messages.quote(column.name()) + " of " + table
                        + ": its type " + Messages.printable(column.type()) + " is not supported");
            }
            Optional<WireType> type = server.type(column.type());
            Field field = type.orElseGet(() -> WireType.named("String", column.isNullable()))
                    .field(column.name());
            String name = Request.identifier(column.name());
            fields.add(field);
            items.add(new Item(
                    type.isPresent() ? name : "toString(" + name + ") AS " + name,
                    field.type() instanceof DataType.DateTime instants ? instants.zone() : server.zone()));
        }
        return new TableScan(
                endpoint, table, server.forReading(), declared == null ? new Schema(fields) : declared, items);
    }

    @Override
    public List<Input> inputs() {
        return List.of(new Input(name(), -1, ""));
    }

    private String name() {
        return "clickhouse://" + endpoint.host() + ":" + endpoint.port() + "/"
                + Messages.printable(table.database() + "/" + table.table());
    }

    @Override
    public Feed open(int firstInput, int endInput, JobContext context) {
        return open(IntStream.range(0, schema.size()).boxed().toList(), firstInput, endInput, context);
    }

    @Override
    public Feed open(List<Integer> needed, int firstInput, int endInput, JobContext context) {
        List<Integer> asked = needed.stream().distinct().toList();
        var result = new Schema(Stream.concat(asked.stream().map(schema::field), Stream.of(SEAL))
                .toList());
        Map<String, ZoneId> zones = new HashMap<>();
        asked.forEach(index -> zones.put(schema.field(index).name(), selected.get(index).zone));
        String sql = asked.stream().map(index -> selected.get(index).sql + ", ").collect(joining("", "SELECT ", ""))
                + "toUInt8(0) AS " + SEAL.name() + " FROM " + table.sql() + " FORMAT Native";
        Client client = context.get(endpoint);
        return new ResultFeed(
                name(),
                new Download(name(), () -> client.download("read " + name(), Request.of(sql, settings))),
                new BinaryInput(BinaryFormat.NATIVE, result, false, zones).open(result, context),
                batch -> arrange(batch, asked),
                context.meter());
    }

    private Batch arrange(Batch result, List<Integer> asked) {
        Column[] columns =
                schema.fields().stream().map(field -> Column.of(field.type())).toArray(Column[]::new);
        for (int i = 0; i < asked.size(); i++) {
            columns[asked.get(i)] = result.column(i);
        }
        return new Batch(schema, columns, result.rows());
    }
}
