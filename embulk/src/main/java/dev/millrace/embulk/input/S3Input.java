package dev.millrace.embulk.input;

import dev.millrace.core.store.ObjectSelector;
import dev.millrace.embulk.aws.BucketOptions;
import dev.millrace.embulk.config.Section;
import dev.millrace.embulk.config.Value;
import dev.millrace.embulk.format.FileReading;
import dev.millrace.embulk.plugin.InputPlugin;
import dev.millrace.s3.S3Bucket;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Optional;

/// `in: {type: s3}`.
final class S3Input implements InputPlugin {
    @Override
    public Configured configure(Section options) {
        S3Bucket bucket = BucketOptions.forReading(options);
        options.flag("incremental", true); // Says only whether a config diff is written.
        return FileReading.configure(options, bucket, selector(options), options.number("min_task_size", 0, 0));
    }

    private static ObjectSelector selector(Section options) {
        Optional<Value> path = options.find("path");
        String prefix = path.isPresent()
                ? options.text("path_prefix", "")
                : options.require("path_prefix").text();
        boolean byTime = options.flag("use_modified_time", false);
        LastPath lastPath = LastPath.read(options, prefix);
        Optional<Value> since = options.find("last_modified_time");
        if (!byTime) {
            since.ifPresent(value -> value.warn("has no effect without use_modified_time: true"));
        }
        var listing = BucketSelector.read(
                options,
                prefix,
                options.flag("skip_glacier_objects", false),
                byTime ? null : lastPath,
                byTime
                        ? new BucketSelector.ModifiedSince(
                                since.map(S3Input::localTime).orElse(null))
                        : null);
        return path.isPresent() ? new KeySelector(List.of(path.get().text())) : listing;
    }

    /// Embulk writes local time before the `Z`. Reading that as UTC would pass over hours of objects.
    private static Instant localTime(Value value) {
        try {
            Instant asUtc = Instant.parse(value.text());
            if (!value.text().endsWith("Z")) {
                return asUtc;
            }
            ZoneId zone = ZoneId.systemDefault();
            Instant local =
                    LocalDateTime.ofInstant(asUtc, ZoneOffset.UTC).atZone(zone).toInstant();
            if (!local.equals(asUtc)) {
                value.warn("is a time in " + zone + " despite its Z, as in Embulk; write +00:00 to mean UTC");
            }
            return local;
        } catch (DateTimeException _) {
            throw value.expected("a time such as 2020-01-02T03:04:05.678Z");
        }
    }
}
