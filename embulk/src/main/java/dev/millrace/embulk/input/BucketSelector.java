package dev.millrace.embulk.input;

import dev.millrace.core.error.JobException;
import dev.millrace.core.error.Messages;
import dev.millrace.core.runtime.JobContext;
import dev.millrace.core.runtime.Log;
import dev.millrace.core.store.ObjectInfo;
import dev.millrace.core.store.ObjectSelector;
import dev.millrace.core.store.Store;
import dev.millrace.embulk.config.Section;
import dev.millrace.embulk.config.Value;
import java.io.Serializable;
import java.time.Instant;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// The objects under a prefix that are not empty, in key order.
///
/// @param pattern a regular expression that is searched for in each key
/// @param limit the most objects to take
record BucketSelector(
        String prefix,
        String pattern,
        int limit,
        boolean skipArchived,
        @Nullable LastPath lastPath,
        @Nullable ModifiedSince window)
        implements ObjectSelector {

    /// Takes what was modified from `start`, if there is one, up to the moment of listing.
    record ModifiedSince(@Nullable Instant start) implements Serializable {
        boolean holds(Instant modified, Instant now) {
            return modified.isBefore(now) && (start == null || !modified.isBefore(start));
        }
    }

    /// Adds the options that all inputs from a bucket have.
    static BucketSelector read(
            Section options,
            String prefix,
            boolean skipArchived,
            @Nullable LastPath lastPath,
            @Nullable ModifiedSince window) {
        return new BucketSelector(
                prefix,
                options.find("path_match_pattern").map(BucketSelector::pattern).orElse(""),
                options.integer("total_file_count_limit", Integer.MAX_VALUE, 1),
                skipArchived,
                lastPath,
                window);
    }

    private static String pattern(Value value) {
        try {
            return Pattern.compile(value.text()).pattern();
        } catch (PatternSyntaxException e) {
            throw value.error("not a regular expression: " + e.getDescription());
        }
    }

    @Override
    public List<ObjectInfo> select(Store store, JobContext context) {
        Instant now = Instant.now();
        Predicate<String> matches = Pattern.compile(pattern).asPredicate();
        List<ObjectInfo> chosen;
        try (Stream<ObjectInfo> listing = store.list(prefix, Integer.MAX_VALUE)) {
            Stream<ObjectInfo> wanted = listing.filter(object -> object.size() > 0 && matches.test(object.key()))
                    .filter(object -> window == null || window.holds(object.modified(), now))
                    .filter(object -> !object.archived() || isKeptArchive(object, store, context.log()));
            chosen = lastPath == null
                    ? wanted.limit(limit).toList()
                    : lastPath.after(wanted, limit, store, context.log());
        }
        boolean incremental = lastPath != null || (window != null && window.start != null);
        if (chosen.isEmpty() && !incremental) {
            throw new JobException("no object with content starts with " + store.describe(prefix)
                    + (pattern.isEmpty() ? "" : " and matches " + Messages.quote(pattern)));
        }
        return chosen;
    }

    /// An archived object that an earlier run has read is passed on, to be dropped like any other of those.
    private boolean isKeptArchive(ObjectInfo object, Store store, Log log) {
        if (lastPath != null && !lastPath.precedes(object)) {
            return true;
        }
        String name = store.describe(object.key());
        if (!skipArchived) {
            throw new JobException(name + " is archived; restore it or set skip_glacier_objects: true");
        }
        log.log(Log.Level.WARN, name + " is archived, and is skipped");
        return false;
    }
}
