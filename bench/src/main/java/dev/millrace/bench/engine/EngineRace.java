package dev.millrace.bench.engine;

import dev.millrace.bench.contender.Millrace;
import dev.millrace.bench.host.Stopwatch;
import dev.millrace.bench.race.Lane;
import dev.millrace.bench.race.Race;
import dev.millrace.bench.testbed.Testbed;
import dev.millrace.bench.testbed.Trial;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/// Times each task with the serial settings and with the defaults, in turns.
///
/// @param race one without peers
public record EngineRace(Race race, Testbed testbed, Stopwatch stopwatch, Millrace millrace) {
    private static final List<Integer> OBJECTS = List.of(1, 5);

    public EngineReport run(Trial trial) throws IOException, InterruptedException {
        List<EngineReport.Line> reads = new ArrayList<>();
        List<EngineReport.Line> writes = new ArrayList<>();
        for (int objects : OBJECTS) {
            writes.add(compare(new Task(true, objects), trial));
            reads.add(compare(new Task(false, objects), trial));
        }
        return new EngineReport(
                trial, Stream.concat(reads.stream(), writes.stream()).toList());
    }

    private EngineReport.Line compare(Task task, Trial trial) throws IOException, InterruptedException {
        var serial = new Lane<>(new TaskRunner(task, true, testbed, stopwatch, millrace));
        var defaults = new Lane<>(new TaskRunner(task, false, testbed, stopwatch, millrace));
        if (task.objects() == OBJECTS.getFirst()) {
            // This warms the page cache and the link's code for both.
            defaults.rehearse(trial);
        }
        race.takeTurns(trial, List.of(serial, defaults));
        return new EngineReport.Line(task, serial.score(), defaults.score());
    }
}
