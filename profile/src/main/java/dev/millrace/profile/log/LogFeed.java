package dev.millrace.profile.log;

import dev.millrace.core.batch.Batch;
import dev.millrace.core.job.Feed;
import dev.millrace.core.runtime.Meter;
import dev.millrace.core.runtime.Stage;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;

/// Reads a log's files one at a time, and shares out their rows.
final class LogFeed<R> implements Feed {
    private static final int SLICE_ROWS = 256;

    private final LogTable<R> table;
    private final Iterator<String> files;
    private final Meter meter;
    private List<R> rows = List.of();
    private int next;

    LogFeed(LogTable<R> table, List<String> files, Meter meter) {
        this.table = table;
        this.files = files.iterator();
        this.meter = meter;
    }

    @Override
    public Stage supplier() {
        return Stage.READ;
    }

    @Override
    public Cursor newCursor() {
        return new Cursor() {
            private final Batch batch = new Batch(table.schema());
            private List<R> slice = List.of();

            @Override
            public boolean claim() {
                slice = nextSlice();
                return !slice.isEmpty();
            }

            @Override
            public Batch read() {
                try (var _ = meter.busy(Stage.CONVERT)) {
                    batch.reset(slice.size());
                    for (int index = 0; index < table.columns().size(); index++) {
                        table.columns().get(index).filler().accept(slice, batch.column(index));
                    }
                    return batch;
                }
            }
        };
    }

    private List<R> nextSlice() {
        while (next == rows.size() && files.hasNext()) {
            try (var _ = meter.busy(Stage.READ)) {
                rows = table.rows().apply(Path.of(files.next()));
                next = 0;
            }
        }
        int from = next;
        next = Math.min(rows.size(), from + SLICE_ROWS);
        return rows.subList(from, next);
    }
}
