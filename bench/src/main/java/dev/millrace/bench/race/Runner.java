package dev.millrace.bench.race;

import dev.millrace.bench.host.RunFailure;
import dev.millrace.bench.testbed.Trial;
import java.io.IOException;

/// Does a trial once, and checks the answer.
public interface Runner<R extends Run> {
    String name();

    R run(Trial trial) throws IOException, InterruptedException, RunFailure;
}
