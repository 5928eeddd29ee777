package dev.millrace.formats.infer;

import dev.millrace.core.batch.Batch;
import dev.millrace.core.error.JobException;
import dev.millrace.core.format.ChunkParser;
import dev.millrace.core.format.InputFormat;
import dev.millrace.core.runtime.JobContext;
import dev.millrace.core.runtime.Log;
import dev.millrace.core.runtime.Resources;
import dev.millrace.core.type.Schema;

/// Reads the complete records at the start of an input with a format's own parser, so that no syntax is known twice.
final class Sample {
    private Sample() {}

    static Batch read(InputFormat format, Schema schema, InputFormat.Head head) {
        try (var context = new JobContext(Resources.defaults(), Log.NONE)) {
            ChunkParser parser = format.open(schema, context).get();
            parser.claim(head.object(), head);
            Batch batch = parser.parse();
            if (batch.rows() == 0) {
                throw new JobException("cannot infer the columns of " + head.object()
                        + ": its start holds no complete record; declare them");
            }
            return batch;
        }
    }
}
