package dev.millrace.cli.sample;

import dev.millrace.core.batch.Batch;
import dev.millrace.core.bytes.ByteOutput;
import dev.millrace.core.job.Transform;
import dev.millrace.core.job.WritePlan;
import dev.millrace.core.runtime.JobContext;
import dev.millrace.core.type.Schema;
import java.util.function.UnaryOperator;

/// Passes the rows of one worker through a sink's encoder, and drops the bytes.
record Encoding(WritePlan write) implements Transform {
    @Override
    public Schema schema(Schema input) {
        return input;
    }

    @Override
    public Run start(Schema input, JobContext context) {
        WritePlan.Encoder encoder = write.newEncoder(context);
        return new Run() {
            @Override
            public UnaryOperator<Batch> newOperator() {
                return batch -> {
                    if (batch.rows() > 0) {
                        encoder.encode(batch, new ByteOutput());
                    }
                    return batch;
                };
            }

            @Override
            public void close() {
                encoder.close();
            }
        };
    }
}
