package dev.millrace.sql.filter;

import dev.millrace.core.file.FileReadPlan;
import dev.millrace.core.job.Projection;
import dev.millrace.core.job.ReadPlan;
import dev.millrace.core.job.Source;
import dev.millrace.core.runtime.JobContext;
import dev.millrace.core.table.FileTable;
import dev.millrace.core.table.HiveSource;
import dev.millrace.core.type.Field;
import dev.millrace.core.type.Schema;
import dev.millrace.sql.query.Relation;
import dev.millrace.sql.query.RowPlan;
import dev.millrace.sql.table.Contents;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/// What a [RowQuery] needs of a source, which it must then follow. Other columns are not converted. Of files it may
/// also name virtual columns such as `_path`, and a condition on those or on hive directories skips whole objects.
public record QueriedSource(Source source, RowQuery query) implements Source {
    @Override
    public ReadPlan plan(JobContext context) {
        if (query.where() != null) {
            var _ = JobDatabase.of(context); // It starts while the source is listed.
        }
        if (!(source instanceof HiveSource hive)) {
            return needed(source.plan(context));
        }
        FileReadPlan files = hive.files().plan(context);
        // A table would leave the empty objects out. A sink takes a job without inputs for one that has nothing new.
        return files.objects().stream().allMatch(object -> object.size() == 0)
                ? needed(files)
                : needed(hive.table(files, context), context);
    }

    private ReadPlan needed(ReadPlan rows) {
        return needed(rows, rows.schema(), query.plan(RowQuery.columns(rows.schema())));
    }

    private ReadPlan needed(HiveSource.Table files, JobContext context) {
        FileTable table = files.rows();
        List<Integer> order = table.startingWith(files.columns());
        List<Relation.Column> columns = new ArrayList<>();
        List<Field> fields = new ArrayList<>();
        for (int index : order) {
            Field field = table.schema().field(index);
            boolean hidden = fields.size() >= files.columns().size();
            columns.add(new Relation.Column(field.name(), Contents.typeOf(field), hidden, table.isPerObject(index)));
            fields.add(hidden ? RowQuery.hidden(field) : field);
        }
        RowPlan plan = query.asFirstRun(context).plan(columns);
        FileTable read = table.within(plan.valueRanges());
        if (plan.objectFilter() != null) {
            List<Integer> kept = new Contents.InFiles(columns, table, order)
                    .objectsWhere(plan.objectFilter(), JobDatabase.of(plan, context), context);
            read = read.keep(kept.isEmpty() ? List.of(0) : kept);
        }
        return needed(new Projection(read, order), new Schema(fields), plan);
    }

    /// One column that `*` takes always stays, as a table needs one.
    private static ReadPlan needed(ReadPlan rows, Schema named, RowPlan plan) {
        List<Relation.Column> columns = RowQuery.columns(named);
        List<Integer> reads = plan.reads();
        List<Integer> kept = reads.stream().allMatch(index -> columns.get(index).hidden())
                ? Stream.concat(Stream.of(0), reads.stream()).toList()
                : reads;
        return new Projection(
                rows, kept, new Schema(kept.stream().map(named::field).toList()));
    }
}
