/// Bad rows that a job may skip: who allows it, how they are counted, and where they are kept.
@NullMarked
package dev.millrace.core.reject;

import org.jspecify.annotations.NullMarked;
