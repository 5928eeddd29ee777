/// `http://` and `https://` as a store that can only be read.
@NullMarked
package dev.millrace.core.http;

import org.jspecify.annotations.NullMarked;
