package dev.millrace.bench.input;

import java.nio.file.Path;
import java.util.List;

/// An input as it lies on disk.
///
/// @param files relative to the directory
/// @param bytes as stored, in all files
/// @param fingerprint changes when the content does
public record Dataset(
        Input input, Path directory, List<String> files, long bytes, String fingerprint, Summary summary) {}
