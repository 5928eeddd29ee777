package dev.millrace.core.job;

import java.io.Serializable;
import java.util.List;

/// A job with everything settled. Any process can run any of its tasks, and commit once all are staged.
public record Plan(ReadPlan read, List<Transform> transforms, WritePlan write) implements Serializable {
    public Plan {
        transforms = List.copyOf(transforms);
    }
}
