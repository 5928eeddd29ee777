package dev.millrace.embulk.input;

import dev.millrace.core.error.JobException;
import dev.millrace.core.job.Input;
import dev.millrace.core.runtime.Log;
import dev.millrace.core.store.ObjectInfo;
import dev.millrace.core.store.Store;
import dev.millrace.embulk.config.Settings;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// One listing, held against what earlier runs have loaded.
///
/// With a ledger, an object is new unless it is in there. Without one, as after Embulk or when the user has moved the
/// bookmark, the bookmark decides, and all that it covers enters the next ledger as loaded.
final class History {
    private final Store store;
    private final Listing listing;
    private final Bookmark bookmark;
    private final @Nullable Ledger ledger;
    private final Instant listed;
    private final List<ObjectInfo> objects;

    /// @param listed when the job first listed its input
    History(Store store, Listing listing, Bookmark bookmark, @Nullable Ledger stored, Instant listed) {
        this.listed = listed;
        this.store = store;
        this.listing = listing;
        this.bookmark = bookmark;
        this.ledger = stored != null && stored.scope() == scope(bookmark) ? stored : null;
        try (var found = listing.list(store)) {
            // The next bookmark will not cover what is modified from now on, so Embulk would load that again.
            this.objects = found.filter(object ->
                            !bookmark.followsChanges() || object.modified().isBefore(listed))
                    .toList();
        }
    }

    /// In key order.
    List<ObjectInfo> all() {
        return objects;
    }

    /// The objects that no run has loaded, in key order.
    List<ObjectInfo> fresh(Log log) {
        if (ledger == null) {
            bookmark.warnOfLate(objects, store, log);
        } else {
            refuseHiddenArrivals(ledger);
            warnOfChanges(ledger, log);
        }
        return objects.stream().filter(object -> !wasLoaded(object)).toList();
    }

    private boolean wasLoaded(ObjectInfo object) {
        if (ledger == null) {
            return bookmark.covers(object);
        }
        // An empty file is in no ledger, so that it is loaded once it has been filled.
        return remembers(ledger, object)
                || (bookmark.covers(object) && (object.size() == 0 || ledger.mayHaveForgotten(object)));
    }

    private void refuseHiddenArrivals(Ledger known) {
        long old = objects.stream()
                .filter(object -> known.mayHaveForgotten(object) && object.size() != 0)
                .filter(object -> bookmark.covers(object) && !remembers(known, object))
                .count();
        if (old > known.forgotten()) {
            throw new JobException((old - known.forgotten()) + " late file(s) claim to be from " + known.horizon()
                    + " or earlier, and the config diff no longer tells which files of that age are loaded; give the "
                    + "late ones a current modification time, or remove in." + Ledger.OPTION + " to pass them over");
        }
    }

    private void warnOfChanges(Ledger known, Log log) {
        List<ObjectInfo> changed = objects.stream()
                .filter(object -> object.modified().isAfter(known.newest()) && remembers(known, object))
                .toList();
        if (!changed.isEmpty()) {
            log.log(
                    Log.Level.WARN,
                    store.describe(changed.getFirst().key())
                            + (changed.size() > 1 ? " and " + (changed.size() - 1) + " more" : "")
                            + " changed after being loaded; a name is loaded only once");
        }
    }

    /// The options for the next run. If nothing was loaded, there are none, unless the ledger is yet to be made.
    Settings after(List<Input> inputs, int capacity) {
        Map<String, String> versions = new HashMap<>();
        inputs.forEach(input -> versions.put(input.name(), input.etag()));
        List<ObjectInfo> loaded =
                objects.stream().filter(object -> isAmong(versions, object)).toList();
        Bookmark next = loaded.isEmpty() ? bookmark : bookmark.after(loaded, listed);
        String text = next.text();
        if (text == null || (loaded.isEmpty() && ledger != null)) {
            return new Settings();
        }
        List<ObjectInfo> known = objects.stream()
                .filter(object -> object.size() != 0 && (isAmong(versions, object) || wasLoaded(object)))
                .toList();
        return new Settings()
                .put(next.option(), text)
                .put(
                        Ledger.OPTION,
                        Ledger.of(scope(next), known, this::fingerprint, ledger, capacity)
                                .settings());
    }

    private boolean isAmong(Map<String, String> versions, ObjectInfo object) {
        String etag = versions.get(store.describe(object.key()));
        return etag != null && (!bookmark.followsChanges() || etag.equals(object.etag()));
    }

    private boolean remembers(Ledger known, ObjectInfo object) {
        return known.files().contains(fingerprint(object));
    }

    private long fingerprint(ObjectInfo object) {
        String version = bookmark.followsChanges() ? "\n" + object.modified() + "\n" + object.etag() : "";
        return Ledger.fingerprint(object.key() + version);
    }

    private long scope(Bookmark at) {
        return Ledger.fingerprint(listing.scope(store) + "\n" + at.option() + "\n" + at.text());
    }
}
