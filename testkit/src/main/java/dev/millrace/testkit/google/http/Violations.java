package dev.millrace.testkit.google.http;

import java.util.ArrayList;
import java.util.List;

/// What went wrong in ways that a client may hide, such as a call to an unknown route.
public final class Violations {
    private final List<String> found = new ArrayList<>();

    public synchronized void add(String violation) {
        found.add(violation);
    }

    public synchronized List<String> list() {
        return List.copyOf(found);
    }

    public synchronized List<String> drain() {
        List<String> all = list();
        found.clear();
        return all;
    }
}
