package dev.millrace.core.table;

import dev.millrace.core.file.FileReadPlan;
import dev.millrace.core.file.FileSource;
import dev.millrace.core.format.ReadOptions;
import dev.millrace.core.job.ReadPlan;
import dev.millrace.core.job.Source;
import dev.millrace.core.runtime.JobContext;
import dev.millrace.core.store.HivePath;
import dev.millrace.core.type.Schema;
import java.util.ArrayList;
import java.util.List;

/// Files with the columns that their `key=value` directories add, so that a partitioned table is read whole. The
/// directories that the source itself spells out are only its address, and give a column only if that is declared.
///
/// @param pattern by which the files are selected
public record HiveSource(FileSource files, String pattern, ReadOptions options) implements Source {
    /// The files with all their virtual columns.
    ///
    /// @param columns the indexes of those that the source gives
    public record Table(FileTable rows, List<Integer> columns) {}

    @Override
    public ReadPlan plan(JobContext context) {
        FileReadPlan plan = files.plan(context);
        if (plan.objects().stream()
                .noneMatch(object ->
                        object.size() != 0 && !directories(object.key()).isEmpty())) {
            return plan;
        }
        Table table = table(plan, context);
        return table.rows.project(table.columns);
    }

    /// @param plan that of [#files]
    public Table table(FileReadPlan plan, JobContext context) {
        HiveColumns.Typing typing = options.allText() ? HiveColumns.Typing.TEXT : HiveColumns.Typing.EXACT;
        FileTable table = FileTable.of(plan, this::directories, typing, context);
        List<Integer> columns = new ArrayList<>(table.tableColumns());
        // Where a schema picks some of the files' columns, it picks among those of the directories too.
        if (options.schema() == null
                || table.pathColumns().isEmpty()
                || table.files().storedColumns(context).isEmpty()) {
            columns.addAll(table.pathColumns());
        }
        return new Table(table, columns);
    }

    /// Those of a key that are columns, each with its slash.
    private String directories(String key) {
        if (key.indexOf('=') < 0) {
            return "";
        }
        List<String> address = List.of(pattern.split("/", -1));
        List<String> names = List.of(key.split("/", -1));
        var found = new StringBuilder();
        for (int i = 0; i < names.size() - 1; i++) {
            boolean spelledOut = i < address.size() && address.subList(0, i + 1).equals(names.subList(0, i + 1));
            String directory = names.get(i) + "/";
            if (HivePath.parse(directory).keySet().stream().anyMatch(column -> !spelledOut || isDeclared(column))) {
                found.append(directory);
            }
        }
        return found.toString();
    }

    private boolean isDeclared(String column) {
        Schema declared = options.schema();
        return declared != null && declared.names().contains(column);
    }
}
