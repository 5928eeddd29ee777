/// Runs jobs: plan, stage the tasks on all cores, commit.
@NullMarked
package dev.millrace.core.engine;

import org.jspecify.annotations.NullMarked;
