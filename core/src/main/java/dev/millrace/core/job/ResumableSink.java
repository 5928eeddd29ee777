package dev.millrace.core.job;

/// A sink that a job with a kept journal can use.
///
/// Its plan recalls from the journal what the first run found at the destination, as a commit may have changed that
/// since. It notes there whatever it stages. Its commit may be repeated after a kill at any point, and takes effect
/// once.
public interface ResumableSink extends Sink {
    /// Whether running the finished job again would add its rows a second time.
    boolean adds();

    Leftovers leftovers();
}
