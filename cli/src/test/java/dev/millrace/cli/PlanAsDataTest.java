package dev.millrace.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.core.engine.Engine;
import dev.millrace.core.job.Job;
import dev.millrace.core.job.Plan;
import dev.millrace.core.job.Staged;
import dev.millrace.core.job.Task;
import dev.millrace.core.runtime.JobContext;
import dev.millrace.core.runtime.Log;
import dev.millrace.core.runtime.Resources;
import dev.millrace.embulk.EmbulkConfig;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/// Plan, tasks and commit can each run in a process of its own: all that passes between them survives serialisation.
class PlanAsDataTest {
    @TempDir
    Path directory;

    @SuppressWarnings("unchecked")
    private static <T> T sent(T value) throws IOException, ClassNotFoundException {
        var bytes = new ByteArrayOutputStream();
        try (var out = new ObjectOutputStream(bytes)) {
            out.writeObject(value);
        }
        return (T) new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject();
    }

    private static <T> T apart(Function<JobContext, T> step) throws IOException, ClassNotFoundException {
        try (var context = new JobContext(Resources.defaults(), Log.NONE)) {
            return sent(step.apply(context));
        }
    }

    @Test
    void tasksStageApartAndOneCommitPublishesThem() throws Exception {
        Files.writeString(directory.resolve("in0"), "2020-01-02\n");
        Files.writeString(directory.resolve("in1"), "2021-03-04\n");
        Path config = Files.writeString(directory.resolve("job.yml"), """
                in:
                  type: file
                  path_prefix: %1$s/in
                  parser: {type: csv, columns: [{name: at, type: timestamp, format: '%%F'}]}
                filters: [{type: speedometer}]
                out:
                  type: file
                  path_prefix: %1$s/out
                  file_ext: csv.gz
                  formatter: {type: csv, header_line: false, default_timestamp_format: '%%d %%b %%Y'}
                  encoders: [{type: gzip}]
                """.formatted(directory));
        Job job = sent(EmbulkConfig.load(config, Map.of()).job());

        Plan plan = apart(context -> Engine.plan(job, context));
        List<Staged> staged = new ArrayList<>();
        for (Task task : plan.write().tasks().reversed()) {
            staged.addAll(0, apart(context -> Engine.stage(plan, List.of(task), context)));
        }
        assertThat(Cli.files(directory)).noneMatch(name -> name.startsWith("out"));

        try (var context = new JobContext(Resources.defaults(), Log.NONE)) {
            Engine.commit(plan, staged, context);
        }
        assertThat(Cli.gunzip(directory.resolve("out000.00.csv.gz"))).isEqualTo("02 Jan 2020\r\n");
        assertThat(Cli.gunzip(directory.resolve("out001.00.csv.gz"))).isEqualTo("04 Mar 2021\r\n");
    }
}
