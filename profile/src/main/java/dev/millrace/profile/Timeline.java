package dev.millrace.profile;

import dev.millrace.core.runtime.Stage;
import java.util.List;

/// How each thread spent its time, in equal steps from the start of the profile.
public record Timeline(long stepNanos, List<Lane> lanes) {
    /// The threads of one name.
    public record Lane(String thread, List<Activity> activities) {}

    /// @param waiting whether the thread was held up by the stage, and not doing its work
    /// @param nanos the time so spent in each step
    public record Activity(Stage stage, boolean waiting, List<Long> nanos) {}
}
