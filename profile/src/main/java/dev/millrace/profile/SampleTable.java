package dev.millrace.profile;

import java.util.List;

/// Samples with each thread, stack and frame held once, and referred to by its index.
///
/// @param stacks indexes of frames, innermost first
public record SampleTable(List<Frame> frames, List<List<Integer>> stacks, List<Sample.Origin> threads, List<Row> rows) {
    /// One sample.
    public record Row(int thread, long nanos, int stack) {}

    public static SampleTable of(List<Sample> samples) {
        var threads = new Numbering<Sample.Origin>();
        var stacks = new Numbering<List<Frame>>();
        var frames = new Numbering<Frame>();
        List<Row> rows = samples.stream()
                .map(sample -> new Row(threads.of(sample.thread()), sample.nanos(), stacks.of(sample.stack())))
                .toList();
        List<List<Integer>> indexes = stacks.values().stream()
                .map(stack -> stack.stream().map(frames::of).toList())
                .toList();
        return new SampleTable(frames.values(), indexes, threads.values(), rows);
    }
}
