/// What the user sees of a job: its log, its progress, its summary and its receipt.
@NullMarked
package dev.millrace.cli.report;

import org.jspecify.annotations.NullMarked;
