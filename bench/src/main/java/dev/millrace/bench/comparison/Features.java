package dev.millrace.bench.comparison;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.bench.check.Answers;
import dev.millrace.bench.contender.Contender;
import dev.millrace.bench.contender.EmbulkConfig;
import dev.millrace.bench.contender.Millrace;
import dev.millrace.bench.host.RunFailure;
import dev.millrace.bench.input.Edition;
import dev.millrace.bench.testbed.Address;
import dev.millrace.bench.testbed.Testbed;
import dev.millrace.bench.testbed.Trial;
import dev.millrace.bench.workload.Place;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.util.List;
import java.util.function.LongUnaryOperator;
import java.util.function.UnaryOperator;

/// What inference, faulty rows, resuming, filters, charsets and timestamps cost, each beside the same job without.
public record Features(Millrace millrace, Testbed testbed) {
    private static final int FAULT_INTERVAL = 1000;

    private static final Edition STRAY_QUOTES = new Edition(
            "stray-quotes", UTF_8, FAULT_INTERVAL, row -> row.substring(0, row.lastIndexOf(',')) + ",5\" RAIL");
    private static final Edition BAD_ROWS = new Edition("bad-rows", UTF_8, FAULT_INTERVAL, row -> "x" + row);
    private static final Edition JAPANESE = new Edition("japanese", UTF_8, 1, Features::inJapanese);
    private static final Edition SHIFT_JIS =
            new Edition("shift-jis", Charset.forName("Shift_JIS"), 1, Features::inJapanese);
    private static final Edition ISO_TIMES = new Edition("iso-times", UTF_8, 1, row -> withTimes(row, "-"));
    private static final Edition SLASHED_TIMES = new Edition("slashed-times", UTF_8, 1, row -> withTimes(row, "/"));

    public List<Comparison> comparisons() {
        return List.of(copies(), resuming(), filters(), charsets(), timestamps());
    }

    private Comparison copies() {
        return new Comparison(
                new Job("copy, declared", trial -> millrace.copy(trial, "null:", List.of())),
                List.of(
                        new Job(
                                "copy, all inferred",
                                trial -> millrace.launchWithReceipt(
                                        trial, List.of("copy", trial.source().location(), "null:"))),
                        new Job(
                                "a stray quote in 1,000 rows",
                                trial -> millrace.copy(edited(trial, STRAY_QUOTES), "null:", List.of())),
                        new Job("a reject in 1,000 rows", this::withRejects, rows -> rows / FAULT_INTERVAL)));
    }

    private List<String> withRejects(Trial trial) throws IOException {
        var rejects = trial.scratch().resolve("rejects.ndjson");
        Files.deleteIfExists(rejects);
        return millrace.copy(edited(trial, BAD_ROWS), "null:", List.of("--max-errors=1000000", "--rejects=" + rejects));
    }

    private Comparison resuming() {
        return new Comparison(
                new Job("copy to Parquet", trial -> toParquet(trial, false)),
                List.of(new Job("the same with --resume", trial -> toParquet(trial, true))));
    }

    private List<String> toParquet(Trial trial, boolean resumable) throws IOException {
        String file = testbed.output(Place.LOCAL, "result.parquet").location();
        return millrace.copy(trial, file, resumable ? List.of("--resume=" + file + ".state") : List.of());
    }

    private Comparison filters() {
        return new Comparison(
                new Job("run, no filter", trial -> millrace.run(trial, EmbulkConfig.of(trial))),
                List.of(
                        filter("rename", "rules: [{rule: upper_to_lower}]"),
                        filter("remove_columns", "remove: [LO_TAX, LO_SHIPMODE]"),
                        filter("column", "add_columns: [{name: origin, type: string, default: nightly}]"),
                        filter("typecast", "columns: [{name: LO_TAX, type: double}, {name: LO_CUSTKEY, type: string}]"),
                        filter("row", "where: \"LO_QUANTITY < 25 AND LO_SHIPMODE != 'AIR'\""),
                        filter("sql", "where: LO_QUANTITY < 25, select: '*, LO_REVENUE * LO_TAX / 100 AS tax'")));
    }

    private Job filter(String type, String options) {
        String filters = "filters: [{type: %s, %s}]\n".formatted(type, options);
        return new Job("filter " + type, trial -> millrace.run(trial, EmbulkConfig.of(trial) + filters));
    }

    private Comparison charsets() {
        return new Comparison(
                run("run, Japanese in UTF-8", JAPANESE, config -> config),
                List.of(run("the same in Shift_JIS", SHIFT_JIS, config -> inParser(config, "charset: Shift_JIS"))));
    }

    private Comparison timestamps() {
        return new Comparison(
                run("run, ISO times in UTC", ISO_TIMES, config -> config.replace("%Y-%m-%d", "%Y-%m-%d %H:%M:%S")),
                List.of(run(
                        "%Y/%m/%d times in Asia/Tokyo",
                        SLASHED_TIMES,
                        config -> inParser(
                                config.replace("%Y-%m-%d", "%Y/%m/%d %H:%M:%S"), "default_timezone: Asia/Tokyo"))));
    }

    private Job run(String name, Edition edition, UnaryOperator<String> change) {
        return new Job(name, trial -> millrace.run(trial, change.apply(EmbulkConfig.of(edited(trial, edition)))));
    }

    private static String inParser(String config, String option) {
        return config.replace("parser: {", "parser: {" + option + ", ");
    }

    private static Trial edited(Trial trial, Edition edition) throws IOException {
        return trial.withSource(new Address.Local(edition.of(trial.dataset())));
    }

    /// The second byte of 表 and of ソ in Shift_JIS is that of a backslash.
    private static String inJapanese(String row) {
        return row.substring(0, row.length() - 1) + "便・表参道ソート済み\"";
    }

    /// Gives both dates a time of day, from the row's last digits.
    private static String withTimes(String row, String separator) {
        String[] cells = row.split(",", -1);
        for (int date : new int[] {5, 15}) {
            int seconds = Integer.parseInt(cells[date - 2]) % 86_400;
            cells[date] = cells[date].substring(0, 11).replace("-", separator) + " " + twoDigits(seconds / 3600) + ":"
                    + twoDigits(seconds / 60 % 60) + ":" + twoDigits(seconds % 60) + "\"";
        }
        return String.join(",", cells);
    }

    private static String twoDigits(int number) {
        return (number < 10 ? "0" : "") + number;
    }

    /// @param rejected the rows that it must reject, given those of the input
    private record Job(String name, Contender.Command launch, LongUnaryOperator rejected) implements Contender {
        Job(String name, Contender.Command launch) {
            this(name, launch, _ -> 0);
        }

        @Override
        public List<String> command(Trial trial) throws IOException {
            return launch.of(trial);
        }

        @Override
        public void checkAnswer(Trial trial, String printed) throws IOException, RunFailure {
            long rows = trial.dataset().summary().rows();
            Answers.checkRows(Millrace.readReceipt(trial), rows, rejected.applyAsLong(rows));
        }
    }
}
