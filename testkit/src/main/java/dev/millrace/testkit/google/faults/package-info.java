/// Failures that tests inject.
@NullMarked
package dev.millrace.testkit.google.faults;

import org.jspecify.annotations.NullMarked;
