package dev.millrace.core.state;

import java.io.Serializable;

/// A record on its way through a state file, which only its owner understands.
///
/// The record may hold whole numbers, booleans, strings, instants, byte arrays, lists, other such records, sealed
/// interfaces of them, other `Saved` values and null. The names of its components are a part of the stored format: a
/// component may be added, and then reads as zero, false or null from older files, but none may be renamed or change
/// its meaning.

public final class Saved implements Serializable {
    /// The record itself, or the tree that [RecordJson] has read.
    private final Object content;

    Saved(Object content) {
        this.content = content;
    }

    /// Costs nothing until it is written, so the record must not change.
    public static Saved of(Record value) {
        return new Saved(value);
    }

    public <T> T as(Class<T> type) {
        if (type == Saved.class) {
            return type.cast(this);
        }
        return type.isInstance(content) ? type.cast(content) : RecordJson.bind(content, type);
    }

    Object content() {
        return content;
    }
}
