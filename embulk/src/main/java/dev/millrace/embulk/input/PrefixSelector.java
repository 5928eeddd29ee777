package dev.millrace.embulk.input;

import dev.millrace.core.error.JobException;
import dev.millrace.core.job.Input;
import dev.millrace.core.runtime.JobContext;
import dev.millrace.core.runtime.Log;
import dev.millrace.core.store.ObjectInfo;
import dev.millrace.core.store.ObjectSelector;
import dev.millrace.core.store.Store;
import dev.millrace.core.store.StoreSpec;
import dev.millrace.embulk.config.Section;
import dev.millrace.embulk.config.Settings;
import dev.millrace.embulk.plugin.Progress;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// The objects of a listing that no earlier run has loaded.
///
/// @param limit the most objects to take
/// @param recorded whether the run's progress is kept for the next one
record PrefixSelector(
        Listing listing,
        int limit,
        boolean skipArchived,
        Bookmark bookmark,
        @Nullable Ledger ledger,
        boolean recorded) implements ObjectSelector {

    /// Keeps the listing of a job from its start until it has committed.
    private static final class Listed implements JobContext.Shared {
        private static final JobContext.Key<Listed> KEY = _ -> new Listed();

        private @Nullable History history;
    }

    /// Adds the options that all inputs from a bucket have.
    static PrefixSelector ofBucket(
            Section options, String prefix, boolean skipArchived, Bookmark bookmark, boolean recorded) {
        return new PrefixSelector(
                Listing.Bucket.read(options, prefix),
                options.integer("total_file_count_limit", Integer.MAX_VALUE, 1),
                skipArchived,
                bookmark,
                Ledger.read(options),
                options.flag("incremental", true) && recorded);
    }

    void noteDifferences(Section options) {
        if (recorded) {
            options.differs(
                    bookmark.option(),
                    "a file that arrives behind it is never loaded",
                    "the config diff also lists the loaded files, so a late one is loaded, once");
        } else if (bookmark.text() == null) {
            options.differs("path_prefix", "succeeds if nothing matches", "fails, unless the run is incremental");
        }
    }

    @Override
    public List<ObjectInfo> select(Store store, JobContext context) {
        Log log = context.log();
        List<ObjectInfo> chosen =
                recorded || bookmark.text() != null ? takeFresh(store, context) : take(listing.list(store), store, log);
        if (chosen.isEmpty() && bookmark.text() == null) {
            if (!recorded) {
                throw new JobException(listing.describeNone(store));
            }
            log.log(Log.Level.WARN, "Nothing has been loaded so far, and " + listing.describeNone(store));
        }
        return chosen;
    }

    private List<ObjectInfo> takeFresh(Store store, JobContext context) {
        Log log = context.log();
        Increment earlier = Increment.resumedBy(context.journal());
        Instant listed = earlier == null ? Instant.now() : earlier.listed();
        var history = new History(store, listing, bookmark, ledger, listed);
        context.get(Listed.KEY).history = history;
        if (earlier != null) {
            return take(earlier.among(history, log), store, log);
        }
        List<ObjectInfo> chosen = take(history.fresh(log).stream(), store, log);
        if (recorded) {
            Increment.pin(chosen, listed, context.journal());
        }
        return chosen;
    }

    private List<ObjectInfo> take(Stream<ObjectInfo> objects, Store store, Log log) {
        try (objects) {
            return objects.filter(object -> isReadable(object, store, log))
                    .limit(limit)
                    .toList();
        }
    }

    private boolean isReadable(ObjectInfo object, Store store, Log log) {
        if (object.archived()) {
            String name = store.describe(object.key());
            if (!skipArchived) {
                throw new JobException(name + " is archived; restore it or set skip_glacier_objects: true");
            }
            log.log(Log.Level.WARN, name + " is archived, and is skipped");
        }
        return !object.archived();
    }

    Progress progress(StoreSpec store) {
        return recorded ? (loaded, context) -> after(loaded, context.get(store), context) : Progress.NONE;
    }

    /// Lists again only if another process made the plan.
    private Settings after(List<Input> loaded, Store store, JobContext context) {
        History history = context.get(Listed.KEY).history;
        Increment.noteRecording(context.journal());
        return (history == null ? new History(store, listing, bookmark, ledger, Instant.now()) : history)
                .after(loaded, Ledger.CAPACITY);
    }
}
