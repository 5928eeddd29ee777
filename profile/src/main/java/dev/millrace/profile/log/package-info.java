/// The files behind `system.query_log` and `system.trace_log`.
@NullMarked
package dev.millrace.profile.log;

import org.jspecify.annotations.NullMarked;
