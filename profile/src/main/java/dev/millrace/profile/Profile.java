package dev.millrace.profile;

import java.time.Duration;
import java.time.Instant;
import java.util.List;

/// Where a job's time went.
///
/// @param cpuTime what the whole process used meanwhile, whether sampled or not
/// @param period the CPU time that each sample stands for; more than was asked for if the job was long
/// @param exact whether samples were taken by each thread's CPU clock, and not estimated from the wall clock
/// @param samples in the order of time
public record Profile(
        Instant start,
        Duration duration,
        Duration cpuTime,
        Duration period,
        boolean exact,
        List<Sample> samples,
        Timeline timeline) {}
