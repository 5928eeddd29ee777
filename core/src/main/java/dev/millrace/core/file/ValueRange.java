package dev.millrace.core.file;

import java.io.Serializable;

/// Says that only the rows whose value in a column lies from `min` to `max` matter. The ends count integers, the days
/// of a Date, or the whole seconds of a DateTime.
public record ValueRange(String column, long min, long max) implements Serializable {}
