package dev.millrace.formats.infer;

import dev.millrace.core.batch.Batch;
import dev.millrace.core.format.ChunkParser;
import dev.millrace.core.format.InputFormat;
import dev.millrace.core.reject.BadRows;
import dev.millrace.core.reject.Tolerance;
import dev.millrace.core.runtime.JobContext;
import dev.millrace.core.runtime.Log;
import dev.millrace.core.runtime.Resources;
import dev.millrace.core.type.Schema;
import dev.millrace.formats.scan.Seams;

/// Reads the complete records at the start of an input with a format's own parser, so that no syntax is known twice.
final class Sample {
    private Sample() {}

    /// Bad rows are left for the job, which may be allowed to skip them.
    static Batch read(InputFormat format, Schema schema, InputFormat.Head head) {
        try (var context = new JobContext(Resources.defaults(), Log.NONE)) {
            var skipping = new BadRows();
            skipping.allow(Tolerance.any(""));
            Batch batch = skipping.read(() -> parse(format, schema, head, context));
            if (batch.rows() == 0) {
                parse(format, schema, head, context); // Throws the first fault, if there is one.
                throw Seams.noRecordIn(head, "complete record");
            }
            return batch;
        }
    }

    private static Batch parse(InputFormat format, Schema schema, InputFormat.Head head, JobContext context) {
        ChunkParser parser = format.open(schema, context).get();
        parser.claim(head.object(), head);
        return parser.parse();
    }
}
