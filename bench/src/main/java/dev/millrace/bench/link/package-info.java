/// A loopback relay that makes a local server as slow to reach as a real object store.
@NullMarked
package dev.millrace.bench.link;

import org.jspecify.annotations.NullMarked;
