package dev.millrace.embulk.input;

import dev.millrace.core.local.LocalFiles;
import dev.millrace.embulk.config.Section;
import dev.millrace.embulk.plugin.LocalPaths;

/// `in: {type: file}`.
final class FileInput implements FileInputPlugin {
    @Override
    public Found files(Section options, boolean recorded) {
        String prefix = options.require("path_prefix").parse(LocalPaths::checked);
        options.differs("path_prefix", "reads files in the directory's order", "reads them sorted by path");
        var files = new LocalFiles(options.flag("follow_symlinks", false));
        LastPath lastPath = LastPath.read(options, prefix);
        if (lastPath.text() != null) {
            options.differs("last_path", "skips the rest of the directory that holds it", "enters that directory");
        }
        var selector = new PrefixSelector(
                new Listing.Local(prefix), Integer.MAX_VALUE, false, lastPath, Ledger.read(options), recorded);
        selector.noteDifferences(options);
        return new Found(files, selector, 0, selector.progress(files));
    }
}
