package dev.millrace.embulk.output;

import dev.millrace.core.job.Sink;
import dev.millrace.embulk.config.Section;
import dev.millrace.embulk.format.FileWriting;
import dev.millrace.embulk.google.GoogleOptions;
import dev.millrace.embulk.plugin.OutputPlugin;
import dev.millrace.embulk.plugin.Upstream;

/// `out: {type: gcs}`.
final class GcsOutput implements OutputPlugin {
    @Override
    public Sink configure(Section options, Upstream rows, int minTasks) {
        NumberedFiles files = NumberedFiles.read(options, ".%03d.%02d", rows.minTaskBytes(), minTasks);
        return new NumberedFileSink(
                GoogleOptions.bucketForWriting(options),
                files.withPrefix(files.prefix().replaceFirst("^\\.*/*", "")),
                FileWriting.configure(options, rows.schema()));
    }
}
