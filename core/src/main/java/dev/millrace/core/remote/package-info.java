/// What all stores behind a network share: retries, resumed downloads, paged listings and uploads in parts.
@NullMarked
package dev.millrace.core.remote;

import org.jspecify.annotations.NullMarked;
