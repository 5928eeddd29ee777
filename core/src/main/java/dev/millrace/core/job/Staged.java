package dev.millrace.core.job;

import java.io.Serializable;

/// What a task has staged: a small message from the task to the commit, which only its own sink understands.
public interface Staged extends Serializable {}
