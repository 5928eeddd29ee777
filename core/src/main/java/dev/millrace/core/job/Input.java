package dev.millrace.core.job;

import java.io.Serializable;
import java.util.List;

/// One part of a source, usually an object, as the receipt lists it.
///
/// @param bytes the stored size, or -1 if it is not known
/// @param etag empty if the input has no version
public record Input(String name, long bytes, String etag) implements Serializable {
    /// The size of all the inputs together, or -1 if that of any is not known.
    public static long totalBytes(List<Input> inputs) {
        boolean known = inputs.stream().allMatch(input -> input.bytes >= 0);
        return known ? inputs.stream().mapToLong(Input::bytes).sum() : -1;
    }
}
