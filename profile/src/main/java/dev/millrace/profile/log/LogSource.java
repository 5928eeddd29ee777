package dev.millrace.profile.log;

import dev.millrace.core.job.Feed;
import dev.millrace.core.job.Input;
import dev.millrace.core.job.ReadPlan;
import dev.millrace.core.job.Source;
import dev.millrace.core.runtime.JobContext;
import dev.millrace.core.type.Schema;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;

/// The rows of one log. Its files count as one input, so a sink takes them as one task.
record LogSource(Table table, String directory) implements Source {
    enum Table {
        QUERY_LOG,
        TRACE_LOG;

        LogTable<?> definition() {
            return this == QUERY_LOG ? LogTable.queries() : LogTable.traces();
        }
    }

    @Override
    public ReadPlan plan(JobContext context) {
        LogTable<?> definition = table.definition();
        return new Listed(
                table,
                definition.files().apply(Path.of(directory)).stream()
                        .map(Path::toString)
                        .toList(),
                IntStream.range(0, definition.columns().size()).boxed().toList());
    }

    private record Listed(Table table, List<String> files, List<Integer> columns) implements ReadPlan {
        @Override
        public Schema schema() {
            return table.definition().project(columns).schema();
        }

        @Override
        public List<Input> inputs() {
            return List.of(new Input(table.definition().name(), -1, ""));
        }

        @Override
        public ReadPlan project(List<Integer> kept) {
            return new Listed(table, files, kept.stream().map(columns::get).toList());
        }

        @Override
        public Feed open(int firstInput, int endInput, JobContext context) {
            return new LogFeed<>(
                    table.definition().project(columns), firstInput < endInput ? files : List.of(), context.meter());
        }
    }
}
