package dev.millrace.embulk.input;

import dev.millrace.embulk.aws.BucketOptions;
import dev.millrace.embulk.config.Section;
import dev.millrace.embulk.config.Value;
import dev.millrace.embulk.plugin.Progress;
import dev.millrace.s3.S3Bucket;
import java.util.List;
import java.util.Optional;

/// `in: {type: s3}`.
final class S3Input implements FileInputPlugin {
    @Override
    public Found files(Section options, boolean recorded) {
        S3Bucket bucket = BucketOptions.forReading(options);
        long minTaskBytes = options.number("min_task_size", 0, 0);
        Optional<Value> path = options.find("path");
        String prefix = path.isPresent()
                ? options.text("path_prefix", "")
                : options.require("path_prefix").text();
        var listing = PrefixSelector.ofBucket(
                options, prefix, options.flag("skip_glacier_objects", false), bookmark(options, prefix), recorded);
        if (path.isPresent()) {
            return new Found(bucket, new KeySelector(List.of(path.get().text())), minTaskBytes, Progress.NONE);
        }
        listing.noteDifferences(options);
        return new Found(bucket, listing, minTaskBytes, listing.progress(bucket));
    }

    private static Bookmark bookmark(Section options, String prefix) {
        LastPath lastPath = LastPath.read(options, prefix);
        Optional<Value> since = options.find(LastModifiedTime.OPTION);
        if (options.flag("use_modified_time", false)) {
            return since.map(LastModifiedTime::read).orElse(LastModifiedTime.UNSET);
        }
        since.ifPresent(value -> value.warn("has no effect without use_modified_time: true"));
        return lastPath;
    }
}
