package dev.millrace.embulk.output;

import dev.millrace.core.file.FileLayout;
import dev.millrace.core.job.Input;
import dev.millrace.embulk.config.Section;
import java.util.ArrayList;
import java.util.IllegalFormatException;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;

/// Embulk's output files: one for each task, named by its number.
///
/// @param sequenceFormat a Java format that is given the task's number and a zero
/// @param minTaskBytes consecutive inputs share a task until it holds this many bytes
/// @param minFiles with fewer tasks than this, each deals its batches to several files
record NumberedFiles(String prefix, String sequenceFormat, String extension, long minTaskBytes, int minFiles)
        implements FileLayout {
    static NumberedFiles read(Section options, String usualSequenceFormat, long minTaskBytes, int minFiles) {
        var files = new NumberedFiles(
                options.require("path_prefix").text(),
                options.text("sequence_format", usualSequenceFormat),
                options.require("file_ext").text(),
                minTaskBytes,
                minFiles);
        try {
            if (files.key(0).isEmpty()) {
                throw options.error("path_prefix, sequence_format and file_ext cannot all be empty");
            }
        } catch (IllegalFormatException _) {
            throw options.require("sequence_format").expected("a format of at most two numbers, such as '%03d.%02d.'");
        }
        options.differs("type", "a failed run leaves the files that it has written", "a failed run publishes nothing");
        if (files.hasOneName()) {
            options.differs(
                    "sequence_format", "lets tasks overwrite each other's file", "writes one file with all rows");
        } else if (minFiles == 1) {
            options.differs(
                    "sequence_format",
                    "unless exec.min_output_tasks is set, numbers at least one file for each core",
                    "numbers one file for each input task, in row order");
        }
        return files;
    }

    /// All rows under one name, and nothing at all if there is no input.
    static NumberedFiles single(String key) {
        return new NumberedFiles(key, "", "", 0, 1);
    }

    NumberedFiles withPrefix(String value) {
        return new NumberedFiles(value, sequenceFormat, extension, minTaskBytes, minFiles);
    }

    String key(int task) {
        return prefix + String.format(Locale.ROOT, sequenceFormat, task, 0) + extension;
    }

    /// Whether the name leaves the task's number out, so that all tasks share one file.
    boolean hasOneName() {
        return key(0).equals(key(1));
    }

    @Override
    public List<Group> groups(List<Input> inputs) {
        if (inputs.isEmpty()) {
            return List.of();
        }
        if (hasOneName()) {
            return new Single(key(0)).groups(inputs);
        }
        List<Integer> tasks = inputsOfEachTask(inputs);
        int filesEach = Math.ceilDiv(minFiles, tasks.size());
        return IntStream.range(0, tasks.size())
                .mapToObj(task -> new Group(
                        tasks.get(task),
                        IntStream.range(task * filesEach, (task + 1) * filesEach)
                                .mapToObj(this::key)
                                .toList()))
                .toList();
    }

    private List<Integer> inputsOfEachTask(List<Input> inputs) {
        List<Integer> counts = new ArrayList<>();
        int first = 0;
        long bytes = 0;
        for (int end = 1; end <= inputs.size(); end++) {
            bytes += Math.max(0, inputs.get(end - 1).bytes());
            if (bytes >= minTaskBytes || end == inputs.size()) {
                counts.add(end - first);
                first = end;
                bytes = 0;
            }
        }
        return counts;
    }
}
