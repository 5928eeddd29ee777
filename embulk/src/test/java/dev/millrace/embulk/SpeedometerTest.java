package dev.millrace.embulk;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.core.runtime.Log;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class SpeedometerTest extends WorkspaceTest {
    @Test
    void countsTheTextOfTheRowsThatPassUnchanged() {
        work.write("in.csv", "-10,true,abc,1.5,2020-01-02\n0,false,,,\n");
        work.run(fromCsv("default_timestamp_format: '%F', " + columns("a:long b:boolean c:string d:double e:timestamp"))
                + "filters: [{type: speedometer, label: one, delimiter: '::', record_padding_size: 3, "
                + "column_options: {e: {format: '%Y'}}}]\n"
                + TO_JSON);

        assertThat(work.text("out/rows")).hasLineCount(2).startsWith("{\"a\":-10,\"b\":true,\"c\":\"abc\",\"d\":1.5,");
        List<String> lines = work.logged(Log.Level.INFO);
        assertThat(lines.getFirst())
                .isEqualTo("{speedometer: {label: one, active: 1, total: 0.0b, sec: 0.00, speed: 0.0b/s, "
                        + "records: 0, record-speed: 0/s}}");
        // 23 characters of values, and for each row 8 of delimiters and 3 of padding.
        assertThat(lines.getLast())
                .matches("\\{speedometer: \\{label: one, active: 0, total: 45.0b, sec: [\\d.]+, "
                        + "speed: [\\d.]+k?b/s, records: 2, record-speed: [\\d,]+/s}}");
    }

    @Test
    void countsTheDigitsOfAnyLong() {
        String rows = LongStream.iterate(1, power -> power * 10)
                .limit(19)
                .flatMap(power -> LongStream.of(power, 1 - power))
                .mapToObj(value -> value + "\n")
                .collect(Collectors.joining("", Long.MIN_VALUE + "\n" + Long.MAX_VALUE + "\n", ""));
        work.write("in.csv", rows);
        work.run(fromCsv(columns("a:long")) + "filters: [{type: speedometer}]\nout: {type: null}");
        assertThat(work.logged(Log.Level.INFO).getLast()).contains("total: " + rows.length() + "b,");
    }

    @Test
    void aLimitHoldsAllWorkersBackAndEachIntervalLogsALine() {
        work.run("""
                in: {type: random, rows: 2500, schema: {s: string}}
                filters: [{type: speedometer, speed_limit: 90000, log_interval_seconds: 1, max_sleep_millisec: 50}]
                exec: {max_threads: 2}
                out: {type: null}
                """);
        List<String> lines = work.logged(Log.Level.INFO);
        assertThat(lines).hasSizeGreaterThan(2);
        assertThat(lines.getLast())
                .contains("total: 110kb", "records: 2,500")
                .containsPattern("speed: ([1-8]?\\d\\.\\d|90\\.0)kb/s");
    }
}
