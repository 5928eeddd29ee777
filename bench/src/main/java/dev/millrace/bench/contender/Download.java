package dev.millrace.bench.contender;

import dev.millrace.bench.check.Answers;
import dev.millrace.bench.host.RunFailure;
import dev.millrace.bench.testbed.Address;
import dev.millrace.bench.testbed.Trial;
import dev.millrace.bench.workload.Place;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.StringJoiner;

/// The floor of a workload that reads from S3: curl fetches the input in parallel ranges and throws it away.
public final class Download implements Contender {
    private static final long RANGE_BYTES = 8 << 20;
    private static final int DIRECT_CONNECTIONS = 8;
    private static final int LINK_CONNECTIONS = 64;

    @Override
    public String name() {
        return "download";
    }

    @Override
    public List<String> command(Trial trial) throws IOException {
        var source = (Address.Remote) trial.source();
        var transfers = new StringJoiner("next\n");
        for (String file : trial.dataset().files()) {
            String url = new Address.Remote(source.endpoint(), source.bucket(), file).url();
            long size = Files.size(trial.dataset().directory().resolve(file));
            for (long start = 0; start < size; start += RANGE_BYTES) {
                transfers.add("""
                        url = %s
                        range = %d-%d
                        fail
                        output = /dev/null
                        write-out = "%%{size_download}\\n"
                        """.formatted(url, start, Math.min(start + RANGE_BYTES, size) - 1));
            }
        }
        Path config = Files.writeString(trial.scratch().resolve("download.curl"), transfers.toString());
        int connections = trial.workload().place() == Place.LINK ? LINK_CONNECTIONS : DIRECT_CONNECTIONS;
        return List.of(
                "curl",
                "--disable",
                "--no-progress-meter",
                "--parallel",
                "--parallel-immediate",
                "--parallel-max",
                Integer.toString(connections),
                "--config",
                config.toString());
    }

    @Override
    public void checkAnswer(Trial trial, String printed) throws RunFailure {
        long bytes = printed.lines().mapToLong(Long::parseLong).sum();
        Answers.expect("the number of bytes fetched", trial.dataset().bytes(), bytes);
    }
}
