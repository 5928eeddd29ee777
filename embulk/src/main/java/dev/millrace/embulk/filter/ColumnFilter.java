package dev.millrace.embulk.filter;

import dev.millrace.core.error.Messages;
import dev.millrace.core.error.UsageException;
import dev.millrace.core.job.Transform;
import dev.millrace.core.type.Schema;
import dev.millrace.embulk.config.Section;
import dev.millrace.embulk.config.Value;
import dev.millrace.embulk.plugin.ColumnType;
import dev.millrace.embulk.plugin.FilterPlugin;
import dev.millrace.embulk.plugin.TimestampOptions;
import dev.millrace.embulk.plugin.Upstream;
import dev.millrace.formats.value.TimestampFormat;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/// `filters: [{type: column}]`.
final class ColumnFilter implements FilterPlugin {
    @Override
    public Transform configure(Section options, Upstream rows) {
        return new Reading(options, rows.schema()).transform();
    }

    private static final class Reading {
        private final Section options;
        private final Schema input;
        private final TimestampOptions timestamps;
        private final List<Reshaping.Output> inputs;
        private final List<Reshaping.Output> columns = new ArrayList<>();

        /// By the name of the column in the result, with the first path that leads into it.
        private final Map<String, JsonEdit> edits = new HashMap<>();

        private final Map<String, Value> paths = new LinkedHashMap<>();

        Reading(Section options, Schema input) {
            this.options = options;
            this.input = input;
            this.timestamps = Typecast.timestamps(options);
            this.inputs = Reshaping.unchanged(input);
        }

        Transform transform() {
            List<Value> picked = options.list("columns");
            List<Value> dropped = options.list("drop_columns");
            List<Value> added = options.list("add_columns");
            if (!picked.isEmpty() && !dropped.isEmpty()) {
                throw options.error("give either 'columns' or 'drop_columns', not both");
            }
            if (picked.isEmpty() && dropped.isEmpty() && added.isEmpty()) {
                throw options.error("give 'columns', 'drop_columns' or 'add_columns'");
            }
            if (picked.isEmpty()) {
                columns.addAll(inputs);
            }
            picked.forEach(entry -> append(entry.section(), false));
            dropped.forEach(entry -> drop(entry.section()));
            added.forEach(entry -> append(entry.section(), true));
            columns.replaceAll(this::edited);
            paths.forEach((name, path) -> path.warn(
                    "the filter's result has no json column " + Messages.quote(name) + ", so the path has no effect"));
            return Reshaping.of(options, columns);
        }

        private Reshaping.Output edited(Reshaping.Output column) {
            JsonEdit edit = edits.get(column.field().name());
            if (edit == null || !ColumnType.JSON.isTypeOf(column.field())) {
                return column;
            }
            paths.remove(column.field().name());
            return column.changed(ColumnType.JSON, edit);
        }

        private JsonEdit editOf(JsonPath path, Value name) {
            paths.putIfAbsent(path.column(), name);
            return edits.computeIfAbsent(path.column(), _ -> new JsonEdit());
        }

        private void drop(Section entry) {
            entry.ignore("type", "src", "default", "format", "timezone", "date");
            Value name = entry.requireName("name");
            if (JsonPath.isPath(name, input)) {
                JsonPath path = name.parse(JsonPath::parse);
                editOf(path, name).drop(path.steps());
            } else if (!input.names().contains(name.text())) {
                name.warn("no column has this name, so none is dropped" + Messages.suggest(name.text(), input.names()));
            } else {
                columns.removeIf(column -> column.field().name().equals(name.text()));
            }
        }

        /// @param adds whether the entry is one of `add_columns`
        private void append(Section entry, boolean adds) {
            Value name = entry.requireName("name");
            Optional<Value> source = entry.find("src");
            Optional<Value> fallback = entry.find("default");
            Optional<ColumnType> type = entry.find("type").map(value -> value.lowerCaseChoice(ColumnType.class));
            TimestampFormat format = timestamps.forColumn(entry).compile();
            Optional<Constant> constant = type.flatMap(known ->
                    fallback.filter(_ -> isNew(name, source, adds)).map(value -> Constant.of(value, known, format)));
            if (JsonPath.isPath(name, input)) {
                appendMember(entry, adds, constant);
            } else if (!isNew(name, source, adds)) {
                Reshaping.Output column = inputs.get(Reshaping.indexOf(source.orElse(name), input))
                        .named(name.text());
                ColumnType own = ColumnType.of(column.field());
                if (type.orElse(own) != own) {
                    entry.require("type").warn("the column stays a " + own.label() + "; use typecast to convert it");
                }
                columns.add(fallback.map(value -> column.changed(
                                own, Constant.of(value, own, format).forNulls()))
                        .orElse(column));
            } else {
                Constant value = constant.orElseThrow(() -> incomplete(name, adds));
                columns.add(new Reshaping.Output(value.type().field(name.text()), 0, List.of(value)));
            }
        }

        private boolean isNew(Value name, Optional<Value> source, boolean adds) {
            return source.isEmpty() && (adds || !input.names().contains(name.text()));
        }

        private UsageException incomplete(Value name, boolean adds) {
            return name.error("a new column needs 'src', or both 'type' and 'default'"
                    + (adds ? "" : Messages.suggest(name.text(), input.names())));
        }

        private void appendMember(Section entry, boolean adds, Optional<Constant> constant) {
            Value name = entry.requireName("name");
            JsonPath path = name.parse(JsonPath::parse);
            JsonPath source =
                    entry.find("src").map(value -> value.parse(path::sibling)).orElse(path);
            if (path.steps().getLast() instanceof JsonPath.Every
                    || source.steps().getLast() instanceof JsonPath.Every) {
                throw name.error("only in drop_columns may a path end in [*]");
            }
            if (adds && entry.find("src").isEmpty() && constant.isEmpty()) {
                throw incomplete(name, true);
            }
            constant.ifPresent(value -> JsonPath.refuseTimestamp(value.type(), entry.require("type")));
            String fallback = constant.map(value -> entry.require("default").parse(_ -> json(value)))
                    .orElse("null");
            editOf(path, name).put(path.steps(), source.steps().getLast(), fallback, adds);
        }

        private static String json(Constant value) {
            return value.type() == ColumnType.STRING
                    ? JsonSpans.quoted(value.text())
                    : new Constant(value.spelling(), ColumnType.JSON, value.format()).spelling();
        }
    }
}
