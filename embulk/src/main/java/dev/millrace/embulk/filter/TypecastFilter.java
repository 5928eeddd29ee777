package dev.millrace.embulk.filter;

import dev.millrace.core.error.Messages;
import dev.millrace.core.job.Transform;
import dev.millrace.core.type.Schema;
import dev.millrace.embulk.config.Section;
import dev.millrace.embulk.config.Value;
import dev.millrace.embulk.plugin.ColumnType;
import dev.millrace.embulk.plugin.FilterPlugin;
import dev.millrace.embulk.plugin.TimestampOptions;
import dev.millrace.embulk.plugin.Upstream;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/// `filters: [{type: typecast}]`.
final class TypecastFilter implements FilterPlugin {
    @Override
    public Transform configure(Section options, Upstream rows) {
        TimestampOptions defaults = Typecast.timestamps(options);
        boolean tolerant = !options.flag("stop_on_invalid_record", true);
        options.defaultDiffers("stop_on_invalid_record", "a failed cast becomes null", "it makes a bad row");
        options.differs("columns", "cuts a fraction, and rounds a long to a double", "either makes a bad row");
        List<Reshaping.Output> columns = Reshaping.unchanged(rows.schema());
        Map<Integer, JsonEdit> edits = new TreeMap<>();
        Set<String> seen = new HashSet<>();
        for (Value item : options.require("columns").list()) {
            Section entry = item.section();
            Value name = entry.requireName("name");
            Value type = entry.require("type");
            if (!seen.add(name.text())) {
                throw name.error("this column already has an entry");
            }
            var cast = new Typecast(
                    name.text(),
                    ColumnType.STRING,
                    type.lowerCaseChoice(ColumnType.class),
                    defaults.forColumn(entry).compile(),
                    tolerant);
            if (JsonPath.isPath(name, rows.schema())) {
                JsonPath path = name.parse(JsonPath::parse);
                int index = name.parse(_ -> Reshaping.indexOf(path.column(), rows.schema()));
                JsonPath.refuseTimestamp(cast.to(), type);
                edits.computeIfAbsent(index, _ -> new JsonEdit()).cast(path.steps(), cast);
            } else {
                int index = Reshaping.indexOf(name, rows.schema());
                Typecast whole = cast.from(ColumnType.of(rows.schema().field(index)));
                var _ = type.parse(_ -> whole.cast());
                columns.set(index, columns.get(index).changed(whole.to(), whole));
            }
        }
        edits.forEach((index, edit) -> columns.set(index, edited(columns.get(index), edit, rows.schema(), options)));
        return Reshaping.of(options, columns);
    }

    /// Paths apply while the column is JSON: before its own cast if it came so, and otherwise after.
    private static Reshaping.Output edited(Reshaping.Output column, JsonEdit edit, Schema input, Section options) {
        if (ColumnType.JSON.isTypeOf(input.field(column.source()))) {
            return new Reshaping.Output(
                    column.field(),
                    column.source(),
                    Stream.concat(Stream.of(edit), column.changes().stream()).toList());
        }
        if (!ColumnType.JSON.isTypeOf(column.field())) {
            throw options.error(
                    "a path leads into " + Messages.quote(column.field().name()) + ", which is no json column");
        }
        return column.changed(ColumnType.JSON, edit);
    }
}
