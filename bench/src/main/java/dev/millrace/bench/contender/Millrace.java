package dev.millrace.bench.contender;

import dev.millrace.bench.check.Answers;
import dev.millrace.bench.host.RunFailure;
import dev.millrace.bench.testbed.Trial;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/// millrace through its launcher, as users run it.
///
/// @param options added to every job, such as `--threads=1`
public record Millrace(Path launcher, List<String> options) implements Contender {
    @Override
    public String name() {
        return "millrace";
    }

    @Override
    public List<String> versionCommand() {
        return List.of(launcher.toString(), "--version");
    }

    @Override
    public List<String> command(Trial trial) throws IOException {
        return switch (trial.workload().door()) {
            case COPY ->
                copy(
                        trial,
                        trial.destination().map(to -> to.address().location()).orElse("null:"),
                        List.of());
            case RUN -> {
                Path config = Files.writeString(trial.scratch().resolve("job.yml"), EmbulkConfig.of(trial));
                yield launch(trial, List.of("run", config.toString()));
            }
        };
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
        return launch(trial, job);
    }

    private List<String> launch(Trial trial, List<String> job) throws IOException {
        Files.deleteIfExists(receipt(trial));
        return Stream.of(List.of(launcher.toString()), job, List.of("--report=" + receipt(trial)), options)
                .flatMap(List::stream)
                .toList();
    }

    @Override
    public void checkAnswer(Trial trial, String printed) throws IOException, RunFailure {
        if (!Files.exists(receipt(trial))) {
            throw new RunFailure("no receipt was written");
        }
        Answers.checkReceipt(
                Files.readString(receipt(trial)),
                trial.dataset(),
                trial.workload().copies());
    }

    private static Path receipt(Trial trial) {
        return trial.scratch().resolve("receipt.json");
    }
}
