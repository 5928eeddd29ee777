package dev.millrace.embulk.filter;

import dev.millrace.core.error.Messages;
import dev.millrace.core.error.UsageException;
import dev.millrace.core.job.Transform;
import dev.millrace.core.runtime.JobContext;
import dev.millrace.core.type.DataType;
import dev.millrace.core.type.Field;
import dev.millrace.core.type.Schema;
import dev.millrace.embulk.config.Section;
import dev.millrace.embulk.config.Value;
import dev.millrace.embulk.plugin.ColumnType;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/// Picks, renames and changes columns. One that is not changed costs nothing, as no value of it is copied.
record Reshaping(List<Output> outputs) implements Transform {
    /// One column of the result.
    ///
    /// @param source the index of the column that it is made of
    record Output(Field field, int source, List<Change> changes) implements Serializable {
        Output named(String name) {
            return new Output(new Field(name, field.type(), field.nullable()), source, changes);
        }

        Output changed(ColumnType type, Change change) {
            return changed(type.field(field.name()), change);
        }

        /// Converted exactly. As all of Embulk's columns, the result may be null.
        Output retyped(DataType type) {
            var retyped = new Field(field.name(), type, true);
            return type.equals(field.type())
                    ? new Output(retyped, source, changes)
                    : changed(retyped, new Retyping(field.name(), field.type(), type));
        }

        private Output changed(Field result, Change change) {
            return new Output(
                    result,
                    source,
                    Stream.concat(changes.stream(), Stream.of(change)).toList());
        }
    }

    /// Blames the filter's options for a result without columns, or with a name twice.
    static Reshaping of(Section options, List<Output> outputs) {
        if (outputs.isEmpty()) {
            throw options.error("the filter leaves no column");
        }
        var reshaping = new Reshaping(List.copyOf(outputs));
        var _ = options.check(reshaping::result);
        return reshaping;
    }

    /// Each column as it is, in a list that may be changed.
    static List<Output> unchanged(Schema input) {
        return IntStream.range(0, input.size())
                .mapToObj(index -> new Output(input.field(index), index, List.of()))
                .collect(Collectors.toCollection(ArrayList::new));
    }

    /// The index of the column that a value of the config names.
    static int indexOf(Value name, Schema input) {
        return name.parse(text -> indexOf(text, input));
    }

    static int indexOf(String name, Schema input) {
        int index = input.names().indexOf(name);
        if (index < 0) {
            throw new UsageException(
                    "there is no column " + Messages.quote(name) + Messages.suggest(name, input.names()));
        }
        return index;
    }

    private Schema result() {
        return new Schema(outputs.stream().map(Output::field).toList());
    }

    @Override
    public Schema schema(Schema input) {
        return result();
    }

    @Override
    public Run start(Schema input, JobContext context) {
        Schema schema = result();
        return () -> new Reshaper(outputs, input, schema, context);
    }
}
