package dev.millrace.bench.contender;

import dev.millrace.bench.check.Answers;
import dev.millrace.bench.host.RunFailure;
import dev.millrace.bench.input.Format;
import dev.millrace.bench.testbed.Trial;
import dev.millrace.bench.workload.Door;
import dev.millrace.bench.workload.Output;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/// millrace through its launcher, as users run it.
///
/// @param options added to every job, such as `--threads=1`
public record Millrace(Path launcher, List<String> options) {
    /// One command as a contender. `sql` is checked as a peer is, and the others by their receipts.
    private record Through(Millrace millrace, Door door) implements Program {
        @Override
        public String name() {
            return "millrace " + door.command();
        }

        @Override
        public List<String> versionCommand() {
            return List.of(millrace.launcher().toString(), "--version");
        }

        @Override
        public List<String> command(Trial trial) throws IOException {
            return switch (door) {
                case COPY ->
                    millrace.copy(
                            trial,
                            trial.destination()
                                    .map(to -> to.address().location())
                                    .orElse("null:"),
                            List.of());
                case RUN -> millrace.run(trial, EmbulkConfig.of(trial));
                case SQL -> millrace.sql(Sql.clickHouse(trial));
            };
        }

        @Override
        public void checkAnswer(Trial trial, String printed) throws IOException, RunFailure {
            if (door == Door.SQL) {
                Program.super.checkAnswer(trial, printed);
            } else {
                millrace.checkReceipt(trial);
            }
        }
    }

    public Program through(Door door) {
        return new Through(this, door);
    }

    /// The command that copies the trial's input to any destination.
    public List<String> copy(Trial trial, String destination, List<String> destinationOptions) throws IOException {
        List<String> job = new ArrayList<>(List.of(
                "copy",
                trial.source().location(),
                destination,
                "--from=" + trial.format().label(),
                "--schema=" + trial.shape().schema()));
        if (trial.format() == Format.CSV) {
            job.add(trial.hasHeader() ? "--header" : "--no-header");
        }
        trial.destination()
                .filter(to -> to.output() == Output.QUOTED_CSV)
                .ifPresent(to -> job.add("--to=" + to.output().clickHouseFormat()));
        job.addAll(destinationOptions);
        return launchWithReceipt(trial, job);
    }

    public List<String> run(Trial trial, String config) throws IOException {
        Path file = Files.writeString(trial.scratch().resolve("job.yml"), config);
        return launchWithReceipt(trial, List.of("run", file.toString()));
    }

    /// The command that runs the statements and prints their results as lines of JSON.
    public List<String> sql(String statements) {
        return launch(List.of("sql", statements), "--format=JSONEachRow");
    }

    public void checkReceipt(Trial trial) throws IOException, RunFailure {
        Answers.checkReceipt(
                readReceipt(trial), trial.dataset(), trial.workload().copies());
    }

    public static String readReceipt(Trial trial) throws IOException, RunFailure {
        if (!Files.exists(receipt(trial))) {
            throw new RunFailure("no receipt was written");
        }
        return Files.readString(receipt(trial));
    }

    public List<String> launchWithReceipt(Trial trial, List<String> job) throws IOException {
        Files.deleteIfExists(receipt(trial));
        return launch(job, "--report=" + receipt(trial));
    }

    private List<String> launch(List<String> job, String answerOption) {
        return Stream.of(List.of(launcher.toString()), job, List.of(answerOption), options)
                .flatMap(List::stream)
                .toList();
    }

    private static Path receipt(Trial trial) {
        return trial.scratch().resolve("receipt.json");
    }
}
