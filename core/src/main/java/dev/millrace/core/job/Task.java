package dev.millrace.core.job;

import java.io.Serializable;

/// A run of inputs whose rows are staged together: from `firstInput` up to, but not including, `endInput`.
public record Task(int index, int firstInput, int endInput) implements Serializable {}
