package dev.millrace.embulk.input;

import dev.millrace.core.runtime.Log;
import dev.millrace.core.store.ObjectInfo;
import dev.millrace.core.store.Store;
import dev.millrace.embulk.config.Section;
import dev.millrace.embulk.config.Value;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// The `last_path` of an incremental run, which reads only the keys that sort after it.
record LastPath(String key) implements Serializable {
    static @Nullable LastPath read(Section options, String prefix) {
        Value value = options.find("last_path").orElse(null);
        if (value == null) {
            return null;
        }
        if (!value.text().startsWith(prefix) && ObjectInfo.KEY_ORDER.compare(value.text(), prefix) > 0) {
            value.warn("does not start with path_prefix and sorts after it, so no file can be new");
        }
        return new LastPath(value.text());
    }

    boolean precedes(ObjectInfo object) {
        return ObjectInfo.KEY_ORDER.compare(key, object.key()) < 0;
    }

    /// Takes up to `limit` new objects from a sorted listing, and warns of any that came too late to sort last.
    List<ObjectInfo> after(Stream<ObjectInfo> listing, int limit, Store store, Log log) {
        List<ObjectInfo> fresh = new ArrayList<>();
        ObjectInfo newestPassed = null;
        for (Iterator<ObjectInfo> objects = listing.iterator(); fresh.size() < limit && objects.hasNext(); ) {
            ObjectInfo object = objects.next();
            if (precedes(object)) {
                fresh.add(object);
            } else if (newestPassed == null || object.modified().isAfter(newestPassed.modified())) {
                newestPassed = object;
            } else if (object.key().equals(key) && newestPassed.modified().isAfter(object.modified())) {
                log.log(
                        Log.Level.WARN,
                        store.describe(newestPassed.key())
                                + " is newer than last_path but sorts before it, so it is not read");
            }
        }
        return fresh;
    }
}
