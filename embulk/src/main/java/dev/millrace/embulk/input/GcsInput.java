package dev.millrace.embulk.input;

import dev.millrace.core.store.ObjectSelector;
import dev.millrace.embulk.config.Section;
import dev.millrace.embulk.config.Value;
import dev.millrace.embulk.format.FileReading;
import dev.millrace.embulk.google.GoogleOptions;
import dev.millrace.embulk.plugin.InputPlugin;
import dev.millrace.google.storage.GcsBucket;
import java.util.List;

/// `in: {type: gcs}`.
final class GcsInput implements InputPlugin {
    @Override
    public Configured configure(Section options) {
        GcsBucket bucket = GoogleOptions.bucketForReading(options);
        options.flag("incremental", true); // Says only whether a config diff is written.
        return FileReading.configure(options, bucket, selector(options), options.number("min_task_size", 0, 0));
    }

    private static ObjectSelector selector(Section options) {
        List<String> paths = options.list("paths").stream().map(Value::text).toList();
        boolean listed = paths.isEmpty() || options.find("path_prefix").isPresent();
        String prefix = listed ? options.require("path_prefix").text() : "";
        BucketSelector listing = BucketSelector.read(options, prefix, false, LastPath.read(options, prefix), null);
        if (listed && !paths.isEmpty()) {
            options.require("paths").warn("has no effect beside path_prefix");
        }
        return listed ? listing : new KeySelector(paths);
    }
}
