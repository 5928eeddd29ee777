package dev.millrace.embulk.filter;

import dev.millrace.core.batch.Batch;
import dev.millrace.core.job.Transform;
import dev.millrace.core.runtime.JobContext;
import dev.millrace.core.type.Schema;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/// Transforms that one filter applies in turn.
record Chain(List<Transform> links) implements Transform {
    @Override
    public Schema schema(Schema input) {
        return Transform.schemaAfter(links, input);
    }

    @Override
    public Run start(Schema input, JobContext context) {
        List<Run> runs = new ArrayList<>();
        Schema schema = input;
        for (Transform link : links) {
            runs.add(link.start(schema, context));
            schema = link.schema(schema);
        }
        return new Run() {
            @Override
            public UnaryOperator<Batch> newOperator() {
                return runs.stream()
                        .map(Run::newOperator)
                        .reduce((first, next) -> batch -> next.apply(first.apply(batch)))
                        .orElseThrow();
            }

            @Override
            public void close() {
                runs.forEach(Run::close);
            }
        };
    }
}
