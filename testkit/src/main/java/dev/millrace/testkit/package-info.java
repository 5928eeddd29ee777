/// Real servers, an independent reader and contract suites, for tests and benchmarks.
@NullMarked
package dev.millrace.testkit;

import org.jspecify.annotations.NullMarked;
