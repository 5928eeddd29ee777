package dev.millrace.embulk.input;

import dev.millrace.core.runtime.Log;
import dev.millrace.core.store.ObjectInfo;
import dev.millrace.core.store.Store;
import dev.millrace.embulk.config.Section;
import dev.millrace.embulk.config.Value;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// `last_path`, which covers the keys that sort at or before it.
record LastPath(@Nullable String text) implements Bookmark {
    static final String OPTION = "last_path";

    static LastPath read(Section options, String prefix) {
        Value value = options.find(OPTION).orElse(null);
        if (value == null) {
            return new LastPath(null);
        }
        if (!value.text().startsWith(prefix) && ObjectInfo.KEY_ORDER.compare(value.text(), prefix) > 0) {
            value.warn("does not start with path_prefix and sorts after it, so no file can be new");
        }
        return new LastPath(value.text());
    }

    @Override
    public String option() {
        return OPTION;
    }

    @Override
    public boolean covers(ObjectInfo object) {
        return text != null && ObjectInfo.KEY_ORDER.compare(object.key(), text) <= 0;
    }

    @Override
    public boolean followsChanges() {
        return false;
    }

    @Override
    public Bookmark after(List<ObjectInfo> loaded, Instant listed) {
        return covers(loaded.getLast()) ? this : new LastPath(loaded.getLast().key());
    }

    @Override
    public void warnOfLate(List<ObjectInfo> objects, Store store, Log log) {
        objects.stream()
                .filter(object -> object.key().equals(text))
                .flatMap(last -> objects.stream()
                        .filter(object -> covers(object) && object.modified().isAfter(last.modified())))
                .max(Comparator.comparing(ObjectInfo::modified))
                .ifPresent(late -> log.log(
                        Log.Level.WARN,
                        store.describe(late.key())
                                + " is newer than last_path but sorts before it, so it is not read"));
    }
}
