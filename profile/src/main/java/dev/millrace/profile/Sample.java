package dev.millrace.profile;

import java.util.List;

/// What one thread was running at one moment. A thread that uses no CPU has no samples.
///
/// @param nanos since the start of the profile
/// @param stack innermost first, and never empty
public record Sample(Origin thread, long nanos, List<Frame> stack) {
    /// A sampled thread.
    ///
    /// @param id the operating system's
    /// @param overhead whether it works for the JVM or the profiler, as a compiler does, and not for the job
    public record Origin(long id, String name, boolean overhead) {}
}
