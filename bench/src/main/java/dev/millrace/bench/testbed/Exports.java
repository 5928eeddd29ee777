package dev.millrace.bench.testbed;

import dev.millrace.bench.input.Dataset;
import dev.millrace.bench.input.Input;
import dev.millrace.bench.workload.Place;
import java.io.IOException;
import java.util.List;

/// The shell variables that lead to a testbed and its inputs, for running tools by hand.
public final class Exports {
    private Exports() {}

    /// Uploads the datasets if that is still to do.
    public static String of(Testbed testbed, List<Dataset> datasets) throws IOException {
        var script = new StringBuilder();
        testbed.environment(Place.S3)
                .forEach((name, value) -> script.append("export ").append(assign(name, value)));
        script.append("# For the slow link: AWS_ENDPOINT_URL=$LINK\n")
                .append(assign("LINK", testbed.endpoint(Place.LINK)));
        for (Dataset dataset : datasets) {
            Input input = dataset.input();
            script.append(assign(
                    input + "_FILE", testbed.provide(dataset, Place.LOCAL, 1).location()));
            script.append(
                    assign(input + "_S3", testbed.provide(dataset, Place.S3, 1).location()));
            script.append(assign(input + "_SCHEMA", input.shape().schema()));
        }
        return script.toString();
    }

    private static String assign(String variable, Object value) {
        return variable + "='" + value.toString().replace("'", "'\\''") + "'\n";
    }
}
