package dev.millrace.core.engine;

import dev.millrace.core.error.WrongGuessException;
import dev.millrace.core.job.Input;
import dev.millrace.core.job.Leftovers;
import dev.millrace.core.reject.Rejects;
import dev.millrace.core.runtime.Cleanup;
import dev.millrace.core.runtime.JobContext;
import dev.millrace.core.runtime.Log;
import dev.millrace.core.state.Digest;
import dev.millrace.core.state.Journal;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/// The life of a job that keeps a journal, whatever it does between its beginning and its publication.

final class Milestones {
    static final String SETTINGS = "settings";
    static final String BEGUN = "begun";
    static final String PUBLISHED = "published";
    static final String FINISHED = "finished";
    private static final String INPUTS = "inputs";

    /// @param place see [Leftovers#place]
    record Begun(String place) {}

    /// All that is kept of a job that must not be run twice.
    private record Finished(List<Digest> job) {}

    /// Stages and publishes the rows, unless an earlier run has. It calls [#begin] before it stages any.
    interface Work {
        /// Returns what removes the things that this run made for its own use.
        Runnable publish();
    }

    private final List<Input> inputs;
    private final Leftovers leftovers;
    private final JobContext context;
    private final Journal journal;
    private final boolean resumed;
    private boolean begun;

    Milestones(List<Input> inputs, Leftovers leftovers, JobContext context) {
        this.inputs = inputs;
        this.leftovers = leftovers;
        this.context = context;
        this.journal = context.journal();
        this.resumed = journal.has(BEGUN);
    }

    /// @param adds see [ResumableSink#adds]
    void run(boolean adds, Work work) {
        journal.requireSame(
                INPUTS,
                () -> inputs.stream()
                        .map(input -> input.name() + "\0" + input.bytes() + "\0" + input.etag())
                        .collect(Collectors.joining("\0")));
        List<Digest> job = Stream.of(SETTINGS, INPUTS)
                .flatMap(name -> journal.all(name, Digest.class).stream())
                .toList();
        Optional<Finished> same = journal.latest(FINISHED, Finished.class).filter(earlier -> earlier.job.equals(job));
        Optional<Tally> published = journal.latest(PUBLISHED, Tally.class);
        if (same.isPresent() && published.isEmpty()) {
            context.log().log(
                    Log.Level.WARN,
                    "An earlier run has added these very inputs, so nothing is done; "
                            + "to add them once more, remove the resume state");
            journal.retain(FINISHED::equals);
            return;
        }
        published.ifPresent(tally -> tally.restore(context));
        Runnable release = published.isPresent() ? () -> {} : publish(work);
        Cleanup.orWarn(context.log(), resumed ? () -> discard(leftovers, context) : release);
        if (adds && !inputs.isEmpty() && Checkpoints.arePinned(inputs)) {
            journal.replace(FINISHED, new Finished(job));
        } else if (journal.has(FINISHED)) {
            journal.retain(name -> !name.equals(FINISHED));
        }
    }

    /// From here on, the state outlives a failure.
    void begin() {
        journal.recall(BEGUN, Begun.class, () -> new Begun(leftovers.place(context)));
        begun = true;
    }

    /// A job that has failed by itself before its first checkpoint has nothing worth keeping. Nor has one
    /// whose rows were staged under a wrong guess.
    private Runnable publish(Work work) {
        Runnable release;
        try {
            release = work.publish();
        } catch (RuntimeException | Error e) {
            boolean progress = journal.has(Checkpoint.NAME) || journal.has(ResumableRun.STAGED);
            if (begun
                    && (e instanceof WrongGuessException
                            || !(progress || context.cancellation().isCancelled()))) {
                Cleanup.orWarn(context.log(), () -> {
                    discard(leftovers, context);
                    journal.retain(FINISHED::equals);
                });
            }
            throw e;
        }
        journal.pledge(PUBLISHED, Tally.of(context));
        return release;
    }

    static void discard(Leftovers leftovers, JobContext context) {
        leftovers.discardNoted(context);
        Rejects.of(context).discardNoted();
    }
}
