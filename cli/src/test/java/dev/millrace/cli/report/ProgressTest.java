package dev.millrace.cli.report;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.core.runtime.Meter;
import java.io.PrintWriter;
import java.io.StringWriter;
import org.junit.jupiter.api.Test;

class ProgressTest {
    private final Meter meter = new Meter();

    @Test
    void showsShareBytesRowsRateAndTimeLeft() {
        meter.add(Meter.Count.BYTES_EXPECTED, 4_000_000_000L);
        meter.add(Meter.Count.BYTES_READ, 1_000_000_000);
        meter.add(Meter.Count.ROWS_READ, 8_500_000);
        assertThat(Progress.bar(meter) + Progress.describe(meter, 25))
                .isEqualTo("[###---------] 25% 1.00 GB, 8,500,000 rows, 40.0 MB/s, 1:15 left");
    }

    @Test
    void promisesNoEndForAPipe() {
        meter.add(Meter.Count.BYTES_READ, 500);
        assertThat(Progress.bar(meter) + Progress.describe(meter, 2)).isEqualTo("500 B, 250 B/s");
    }

    @Test
    void keepsTheBarBelowTheLogAndInputTextHarmless() {
        var screen = new StringWriter();
        var terminal = new Terminal(new PrintWriter(screen), true);
        terminal.status("bar");
        terminal.println("name\u001B[2J");
        assertThat(screen).hasToString("\r\u001B[Kbar\r\u001B[Kname\\u001B[2J\nbar");
    }
}
