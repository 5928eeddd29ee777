package dev.millrace.embulk.output;

import dev.millrace.core.job.Sink;
import dev.millrace.core.local.LocalFiles;
import dev.millrace.embulk.config.Section;
import dev.millrace.embulk.format.FileWriting;
import dev.millrace.embulk.plugin.LocalPaths;
import dev.millrace.embulk.plugin.OutputPlugin;
import dev.millrace.embulk.plugin.Upstream;

/// `out: {type: file}`.
final class FileOutput implements OutputPlugin {
    @Override
    public Sink configure(Section options, Upstream rows, int minTasks) {
        NumberedFiles files = NumberedFiles.read(options, "%03d.%02d.", rows.minTaskBytes(), minTasks);
        var _ = options.check(() -> LocalPaths.checked(files.key(0)));
        options.differs("path_prefix", "fails if its directory is missing", "creates the directory");
        return new NumberedFileSink(LocalFiles.DEFAULT, files, FileWriting.configure(options, rows.schema()));
    }
}
