package dev.millrace.sql.duck;

import dev.millrace.core.batch.Batch;
import dev.millrace.core.job.Input;
import dev.millrace.core.job.ReadPlan;
import dev.millrace.core.type.DataType;
import dev.millrace.core.type.Schema;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// The table function behind a [Scan].
///
/// A query that needs no column, such as a count, is given the first by DuckDB. So the first is a blank that nothing
/// else can ask for, and the plan's columns follow it.
final class ScanFunction {
    private static final String NAME = "millrace_scan";
    private static final String BLANK = "blank";

    /// A rough size of a value in text, for estimating rows.
    private static final int BYTES_PER_VALUE = 8;

    private static final TableFunction FUNCTION = new TableFunction(
            NAME,
            true,
            (info, _, _) -> bind(info),
            (info, _, _) -> init(info),
            (info, _, _) -> initLane(info),
            (info, chunk, _) -> fill(info, chunk));

    /// One mention of a scan in a statement.
    private record Binding(Scan scan, ReadPlan plan, Execution execution) {}

    /// One pass over the rows.
    ///
    /// @param places for each vector of a chunk, its column in the batches, or -1 for the blank
    private record Pass(Scan scan, Supplier<Supplier<@Nullable Batch>> newReader, List<Integer> places) {}

    /// One task's share of a pass. It cuts batches into chunks, on the core that has just parsed them.
    private static final class Lane {
        private final VectorWriter writer = new VectorWriter();
        private @Nullable Supplier<@Nullable Batch> reader;
        private @Nullable Batch batch;
        private int nextRow;

        void fill(Pass pass, long chunk) {
            reader = reader == null ? pass.newReader.get() : reader;
            while (batch == null || nextRow == batch.rows()) {
                batch = reader.get();
                nextRow = 0;
                if (batch == null) {
                    return;
                }
            }
            int count = Math.min(Api.CHUNK_ROWS, batch.rows() - nextRow);
            for (int index = 0; index < pass.places.size(); index++) {
                int place = pass.places.get(index);
                if (place >= 0) {
                    long vector = Api.DATA_CHUNK_GET_VECTOR.call(chunk, index);
                    writer.write(batch.schema().field(place).type(), batch.column(place), nextRow, count, vector);
                }
            }
            Api.DATA_CHUNK_SET_SIZE.call(chunk, count);
            nextRow += count;
            pass.scan.count(count);
        }
    }

    private ScanFunction() {}

    static String from(long scan) {
        return "(SELECT * EXCLUDE (" + BLANK + ") FROM " + NAME + "(" + scan + "))";
    }

    static void register(long connection) {
        FUNCTION.register(connection);
    }

    private static void bind(long info) {
        Scan scan = Handles.get(TableFunction.argument(info), Scan.class);
        ReadPlan plan = scan.plan();
        TableFunction.addColumn(info, BLANK, DataType.BOOL);
        for (int index = 0; index < plan.schema().size(); index++) {
            TableFunction.addColumn(
                    info, "c" + index, plan.schema().field(index).type());
        }
        // Of two sides of a join, DuckDB holds the smaller in memory, and a pipe may be of any size.
        long bytes = Input.totalBytes(plan.inputs());
        long rows = bytes < 0
                ? Integer.MAX_VALUE
                : 1 + bytes / BYTES_PER_VALUE / plan.schema().size();
        Api.BIND_SET_CARDINALITY.call(info, rows);
        Execution execution = Execution.current();
        Api.BIND_SET_BIND_DATA.call(info, execution.handles().add(new Binding(scan, plan, execution)));
    }

    private static void init(long info) {
        Binding binding = Handles.get(Api.INIT_GET_BIND_DATA.call(info), Binding.class);
        int count = (int) Api.INIT_GET_COLUMN_COUNT.call(info);
        List<Integer> asked = new ArrayList<>();
        for (int index = 0; index < count; index++) {
            asked.add((int) Api.INIT_GET_COLUMN_INDEX.call(info, index) - 1);
        }
        List<Integer> columns =
                asked.stream().filter(column -> column >= 0).distinct().sorted().toList();
        List<Integer> places = asked.stream()
                .map(column -> Collections.binarySearch(columns, column))
                .toList();
        ReadPlan plan = binding.plan;
        if (columns.size() < plan.schema().size()) {
            plan = plan.project(columns.isEmpty() ? List.of(cheapest(plan.schema())) : columns);
        }
        Feeds feeds = binding.execution.feeds();
        Api.INIT_SET_MAX_THREADS.call(info, feeds.readers());
        Api.INIT_SET_INIT_DATA.call(
                info, binding.execution.handles().add(new Pass(binding.scan, feeds.open(plan), places)));
    }

    private static int cheapest(Schema schema) {
        Comparator<Integer> byCost =
                Comparator.comparingInt(index -> switch (schema.field(index).type()) {
                    case DataType.Bool _, DataType.Int _ -> 0;
                    case DataType.Text _, DataType.Binary _, DataType.Date _ -> 1;
                    case DataType.Json _ -> 3;
                    default -> 2;
                });
        return Collections.min(IntStream.range(0, schema.size()).boxed().toList(), byCost);
    }

    private static void initLane(long info) {
        Binding binding = Handles.get(Api.INIT_GET_BIND_DATA.call(info), Binding.class);
        Api.INIT_SET_INIT_DATA.call(info, binding.execution.handles().add(new Lane()));
    }

    private static void fill(long info, long chunk) {
        Pass pass = Handles.get(Api.FUNCTION_GET_INIT_DATA.call(info), Pass.class);
        Handles.get(Api.FUNCTION_GET_LOCAL_INIT_DATA.call(info), Lane.class).fill(pass, chunk);
    }
}
