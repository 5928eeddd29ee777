/// What sampling finds out about a job.
@NullMarked
package dev.millrace.profile;

import org.jspecify.annotations.NullMarked;
