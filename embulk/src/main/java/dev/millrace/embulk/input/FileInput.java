package dev.millrace.embulk.input;

import dev.millrace.core.local.LocalFiles;
import dev.millrace.embulk.config.Section;
import dev.millrace.embulk.format.FileReading;
import dev.millrace.embulk.plugin.InputPlugin;
import dev.millrace.embulk.plugin.LocalPaths;

/// `in: {type: file}`.
final class FileInput implements InputPlugin {
    @Override
    public Configured configure(Section options) {
        String prefix = options.require("path_prefix").parse(LocalPaths::checked);
        var selector = new LocalSelector(prefix, LastPath.read(options, prefix));
        return FileReading.configure(options, new LocalFiles(options.flag("follow_symlinks", false)), selector, 0);
    }
}
