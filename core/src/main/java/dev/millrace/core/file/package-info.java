/// Files in any store as a job's source or sink.
@NullMarked
package dev.millrace.core.file;

import org.jspecify.annotations.NullMarked;
