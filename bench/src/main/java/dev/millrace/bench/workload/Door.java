package dev.millrace.bench.workload;

import java.util.Locale;

/// The commands of millrace that can run a workload. Each has a lane of its own in a race.
public enum Door {
    COPY,
    RUN,
    SQL;

    public String command() {
        return name().toLowerCase(Locale.ROOT);
    }
}
