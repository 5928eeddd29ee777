package dev.millrace.embulk.output;

import dev.millrace.core.job.Sink;
import dev.millrace.embulk.aws.BucketOptions;
import dev.millrace.embulk.config.Section;
import dev.millrace.embulk.format.FileWriting;
import dev.millrace.embulk.plugin.OutputPlugin;
import dev.millrace.embulk.plugin.Upstream;

/// `out: {type: s3}`.
final class S3Output implements OutputPlugin {
    @Override
    public Sink configure(Section options, Upstream rows, int minTasks) {
        options.withoutEffect(
                "spools each file there", "parts are uploaded from memory", "tmp_path", "tmp_path_prefix");
        return new NumberedFileSink(
                BucketOptions.forWriting(options),
                NumberedFiles.read(options, ".%03d.%02d", rows.minTaskBytes(), minTasks),
                FileWriting.configure(options, rows.schema()));
    }
}
