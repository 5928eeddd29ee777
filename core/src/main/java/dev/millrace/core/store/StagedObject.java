package dev.millrace.core.store;

import dev.millrace.core.state.Journal;
import java.io.Serializable;
import java.util.List;

/// An object that is written but not visible yet.
///
/// @param handle the store's name for the staged bytes, such as a temporary path or an upload's ID
/// @param parts whatever else the store needs to publish them, such as the ETag of each part
public record StagedObject(String key, long size, String handle, List<String> parts) implements Serializable {
    private static final String NOTE = "staged object";

    private record Note(String store, String key, String handle) {}

    public StagedObject {
        parts = List.copyOf(parts);
    }

    /// Has the journal remember that an object is being staged.
    public static void note(Store store, String key, String handle, Journal journal) {
        journal.note(NOTE, new Note(store.describe(""), key, handle));
    }

    /// The store's objects that were noted, without their sizes and parts.
    public static List<StagedObject> noted(Store store, Journal journal) {
        return journal.all(NOTE, Note.class).stream()
                .filter(note -> note.store.equals(store.describe("")))
                .map(note -> new StagedObject(note.key, 0, note.handle, List.of()))
                .toList();
    }
}
