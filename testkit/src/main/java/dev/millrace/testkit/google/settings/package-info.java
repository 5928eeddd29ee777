/// The limits and the clock, which tests can set.
@NullMarked
package dev.millrace.testkit.google.settings;

import org.jspecify.annotations.NullMarked;
