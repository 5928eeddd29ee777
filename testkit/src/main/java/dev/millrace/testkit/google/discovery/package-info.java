/// Checks of requests and responses against Google's REST discovery documents.
@NullMarked
package dev.millrace.testkit.google.discovery;

import org.jspecify.annotations.NullMarked;
