/// A loopback relay that makes a local server as slow and as unreliable as a distant one.
@NullMarked
package dev.millrace.testkit.relay;

import org.jspecify.annotations.NullMarked;
