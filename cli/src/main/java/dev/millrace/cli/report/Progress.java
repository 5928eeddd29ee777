package dev.millrace.cli.report;

import dev.millrace.core.runtime.Meter;
import java.time.Duration;

/// Shows how far a job has come: as a bar on a terminal, and as a plain line now and then in a log.
public final class Progress implements AutoCloseable {
    private static final Duration BAR_PERIOD = Duration.ofMillis(200);
    private static final Duration LINE_PERIOD = Duration.ofSeconds(5);
    private static final int BAR_WIDTH = 12;

    private final Meter meter;
    private final Terminal terminal;
    private final long startNanos = System.nanoTime();
    private final Thread ticker;
    private boolean closed;

    public Progress(Meter meter, Terminal terminal) {
        this.meter = meter;
        this.terminal = terminal;
        this.ticker = Thread.ofPlatform().daemon().name("progress").start(this::tick);
    }

    private void tick() {
        try {
            while (true) {
                Thread.sleep(terminal.isInteractive() ? BAR_PERIOD : LINE_PERIOD);
                show();
            }
        } catch (InterruptedException _) {
            // The job has ended.
        }
    }

    private synchronized void show() {
        double seconds = (System.nanoTime() - startNanos) / 1e9;
        if (closed) {
            return;
        }
        if (terminal.isInteractive()) {
            terminal.status(bar(meter) + describe(meter, seconds));
        } else {
            terminal.println(describe(meter, seconds));
        }
    }

    /// The share of the input that has been read, or NaN if its size is not known.
    private static double done(Meter meter) {
        long bytes = meter.get(Meter.Count.BYTES_EXPECTED);
        long rows = meter.get(Meter.Count.ROWS_EXPECTED);
        if (bytes > 0) {
            return (double) meter.get(Meter.Count.BYTES_READ) / bytes;
        }
        return rows > 0 ? (double) meter.get(Meter.Count.ROWS_READ) / rows : Double.NaN;
    }

    static String bar(Meter meter) {
        double done = done(meter);
        int filled = Math.clamp((long) (done * BAR_WIDTH), 0, BAR_WIDTH);
        return Double.isNaN(done) ? "" : "[" + "#".repeat(filled) + "-".repeat(BAR_WIDTH - filled) + "] ";
    }

    /// A source without bytes is measured by what has been written.
    static String describe(Meter meter, double seconds) {
        long read = meter.get(Meter.Count.BYTES_READ);
        long rows = meter.get(Meter.Count.ROWS_READ); // A query may read for long before its first row.
        long bytes = read > 0 ? read : meter.get(Meter.Count.BYTES_WRITTEN);
        String text = Units.bytes((double) bytes) + ", " + (rows == 0 ? "" : Units.rows(rows) + ", ")
                + Units.bytes(bytes / seconds) + "/s";
        double done = done(meter);
        return done > 0
                ? (int) (done * 100) + "% " + text + ", " + Units.clock(Math.round(seconds * (1 - done) / done))
                        + " left"
                : text;
    }

    @Override
    public synchronized void close() {
        closed = true;
        ticker.interrupt();
        terminal.status("");
    }
}
