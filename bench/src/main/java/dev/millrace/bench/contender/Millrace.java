package dev.millrace.bench.contender;

import dev.millrace.bench.check.Answers;
import dev.millrace.bench.host.RunFailure;
import dev.millrace.bench.testbed.Trial;
import dev.millrace.bench.workload.Door;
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
    private record Through(Millrace millrace, Door door) implements Contender {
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
                case RUN -> {
                    Path config = Files.writeString(trial.scratch().resolve("job.yml"), EmbulkConfig.of(trial));
                    yield millrace.launchWithReceipt(trial, List.of("run", config.toString()));
                }
                case SQL -> millrace.sql(Sql.clickHouse(trial));
            };
        }

        @Override
        public void checkAnswer(Trial trial, String printed) throws IOException, RunFailure {
            if (door == Door.SQL) {
                Contender.super.checkAnswer(trial, printed);
            } else {
                millrace.checkReceipt(trial);
            }
        }
    }

    public Contender through(Door door) {
        return new Through(this, door);
    }

    /// The command that copies the trial's input to any destination.
    public List<String> copy(Trial trial, String destination, List<String> destinationOptions) throws IOException {
        List<String> job = new ArrayList<>(List.of(
                "copy",
                trial.source().location(),
                destination,
                "--from=csv",
                trial.hasHeader() ? "--header" : "--no-header",
                "--schema=" + trial.shape().schema()));
        job.addAll(destinationOptions);
        return launchWithReceipt(trial, job);
    }

    /// The command that runs the statements and prints their results as lines of JSON.
    public List<String> sql(String statements) {
        return launch(List.of("sql", statements), "--format=JSONEachRow");
    }

    public void checkReceipt(Trial trial) throws IOException, RunFailure {
        if (!Files.exists(receipt(trial))) {
            throw new RunFailure("no receipt was written");
        }
        Answers.checkReceipt(
                Files.readString(receipt(trial)),
                trial.dataset(),
                trial.workload().copies());
    }

    private List<String> launchWithReceipt(Trial trial, List<String> job) throws IOException {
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
