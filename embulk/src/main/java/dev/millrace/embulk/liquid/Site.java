package dev.millrace.embulk.liquid;

import dev.millrace.core.error.UsageException;

/// A line of a template.
///
/// @param key the YAML key that the line starts with, or nothing
record Site(String file, int line, String key) {
    UsageException error(String problem) {
        return new UsageException(file + ", line " + line + ": " + (key.isEmpty() ? "" : key + ": ") + problem);
    }
}
