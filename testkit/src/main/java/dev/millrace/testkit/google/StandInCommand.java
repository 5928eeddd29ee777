package dev.millrace.testkit.google;

import dev.millrace.testkit.google.bigquery.Catalog;
import dev.millrace.testkit.google.http.Json;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.Set;
import java.util.TreeMap;

/// Runs the stand-in alone, for `scripts/google-standin`.
public final class StandInCommand {
    private static final String USAGE = "usage: scripts/google-standin --port PORT --dir DIR [--discovery DIR]";
    private static final Duration REPORT_INTERVAL = Duration.ofMillis(200);

    private StandInCommand() {}

    public static void main(String[] args) throws InterruptedException {
        var values = new HashMap<String, String>();
        for (int i = 0; i + 1 < args.length; i += 2) {
            values.put(args[i], args[i + 1]);
        }
        String port = values.getOrDefault("--port", "");
        String directory = values.getOrDefault("--dir", "");
        if (args.length != values.size() * 2
                || !Set.of("--port", "--dir", "--discovery").containsAll(values.keySet())
                || !port.matches("\\d{1,5}")
                || directory.isEmpty()) {
            System.err.println(USAGE);
            System.exit(2);
        }
        GoogleStandIn.Options options = GoogleStandIn.Options.defaults().withPort(Integer.parseInt(port));
        String discovery = values.get("--discovery");
        try {
            serve(Path.of(directory), discovery == null ? options : options.withDiscovery(Path.of(discovery)));
        } catch (UncheckedIOException | IllegalArgumentException e) {
            System.err.println("google-standin: cannot start: " + e.getMessage());
            System.exit(1);
        }
    }

    /// Runs until the process is killed.
    private static void serve(Path directory, GoogleStandIn.Options options) throws InterruptedException {
        GoogleStandIn google = GoogleStandIn.start(directory, options, empty -> {
            empty.storage().createBucket("staging");
            empty.bigQuery()
                    .createDataset(
                            Catalog.ANY_PROJECT,
                            "test",
                            Json.object().put("location", GoogleStandIn.REGION).toString());
        });
        new TreeMap<>(google.environment())
                .forEach((name, value) ->
                        System.out.println("export " + name + "='" + value.replace("'", "'\\''") + "'"));
        System.out.println("# Bucket gs://staging and dataset test are ready. Tables appear in "
                + directory.resolve("tables/test"));
        while (true) {
            Thread.sleep(REPORT_INTERVAL);
            google.takeViolations().forEach(violation -> System.err.println("violation: " + violation));
        }
    }
}
