package dev.millrace.core.job;

import java.io.Serializable;
import java.util.List;

/// What to move, from where to where. Every front door builds one of these.
public record Job(Source source, List<Transform> transforms, Sink sink) implements Serializable {
    public Job {
        transforms = List.copyOf(transforms);
    }
}
