package dev.millrace.embulk.input;

import dev.millrace.core.store.ObjectSelector;
import dev.millrace.core.store.StoreSpec;
import dev.millrace.embulk.config.Section;
import dev.millrace.embulk.format.FileReading;
import dev.millrace.embulk.plugin.InputPlugin;
import dev.millrace.embulk.plugin.Progress;

/// An input that only finds files, and leaves the rest to its `decoders` and `parser`.
public interface FileInputPlugin extends InputPlugin {
    /// @param minTaskBytes consecutive files share a task until it holds this many bytes
    record Found(StoreSpec store, ObjectSelector selector, long minTaskBytes, Progress progress) {}

    Found files(Section options, boolean recorded);

    @Override
    default Configured configure(Section options, boolean recorded) {
        Found files = files(options, recorded);
        return FileReading.configure(options, files.store, files.selector, files.minTaskBytes)
                .with(files.progress);
    }
}
