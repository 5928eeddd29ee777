package dev.millrace.core.store;

import java.io.Serializable;
import java.util.List;

/// An object that is written but not visible yet.
///
/// @param handle the store's name for the staged bytes, such as a temporary path or an upload's ID
/// @param parts whatever else the store needs to publish them, such as the ETag of each part
public record StagedObject(String key, long size, String handle, List<String> parts) implements Serializable {
    public StagedObject {
        parts = List.copyOf(parts);
    }
}
