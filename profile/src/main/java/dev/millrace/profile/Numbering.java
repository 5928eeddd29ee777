package dev.millrace.profile;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/// Numbers distinct values in the order in which they come, so that each is written only once.
public final class Numbering<T> {
    private final Map<T, Integer> numbers = new LinkedHashMap<>();

    public int of(T value) {
        return numbers.computeIfAbsent(value, _ -> numbers.size());
    }

    /// In the order of their numbers.
    public List<T> values() {
        return List.copyOf(numbers.keySet());
    }
}
