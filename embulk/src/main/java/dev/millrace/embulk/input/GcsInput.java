package dev.millrace.embulk.input;

import dev.millrace.embulk.config.Section;
import dev.millrace.embulk.config.Value;
import dev.millrace.embulk.google.GoogleOptions;
import dev.millrace.embulk.plugin.Progress;
import dev.millrace.google.storage.GcsBucket;
import java.util.List;

/// `in: {type: gcs}`.
final class GcsInput implements FileInputPlugin {
    @Override
    public Found files(Section options, boolean recorded) {
        GcsBucket bucket = GoogleOptions.bucketForReading(options);
        long minTaskBytes = options.number("min_task_size", 0, 0);
        List<String> paths = options.list("paths").stream().map(Value::text).toList();
        boolean listed = paths.isEmpty() || options.find("path_prefix").isPresent();
        String prefix = listed ? options.require("path_prefix").text() : "";
        var listing = PrefixSelector.ofBucket(options, prefix, false, LastPath.read(options, prefix), recorded);
        if (!listed) {
            return new Found(bucket, new KeySelector(paths), minTaskBytes, Progress.NONE);
        }
        if (!paths.isEmpty()) {
            options.require("paths").warn("has no effect beside path_prefix");
        }
        listing.noteDifferences(options);
        options.differs("path_prefix", "warns of a listing that fails, and goes on", "fails");
        return new Found(bucket, listing, minTaskBytes, listing.progress(bucket));
    }
}
