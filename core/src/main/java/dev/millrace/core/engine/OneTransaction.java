package dev.millrace.core.engine;

import dev.millrace.core.job.Input;
import dev.millrace.core.job.Leftovers;
import dev.millrace.core.reject.Rejects;
import dev.millrace.core.runtime.JobContext;
import dev.millrace.core.state.Journal;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.Predicate;

/// Resuming for a destination that takes all its rows in one transaction. Each run starts from the first row, and the
/// journal only sees to it that one of them takes effect.
public final class OneTransaction {
    private static final String NAME = "transaction";

    private record Identity(String id) {}

    private OneTransaction() {}

    /// @param hasCommitted whether the destination holds the mark that [#commit] was given
    /// @param load calls [#commit] at its end
    public static void run(
            List<Input> inputs,
            boolean adds,
            Leftovers leftovers,
            Predicate<String> hasCommitted,
            Runnable load,
            JobContext context) {
        Journal journal = context.journal();
        var life = new Milestones(inputs, leftovers, context);
        life.run(adds, () -> {
            life.begin();
            Optional<Tally> earlier = journal.latest(ResumableRun.STAGED, Tally.class);
            if (earlier.isPresent() && hasCommitted.test(mark(journal))) {
                earlier.get().resume(context);
                Rejects.of(context).publishWith(() -> {});
            } else {
                load.run();
            }
            return () -> {};
        });
    }

    /// @param commit ends the transaction, having put in it the mark that it is given: letters, digits and hyphens
    public static void commit(Consumer<String> commit, JobContext context) {
        String mark = mark(context.journal());
        context.journal().pledge(ResumableRun.STAGED, Tally.of(context));
        Rejects.of(context).publishWith(() -> commit.accept(mark));
    }

    private static String mark(Journal journal) {
        return UUID.fromString(journal.recall(
                                NAME,
                                Identity.class,
                                () -> new Identity(UUID.randomUUID().toString()))
                        .id)
                .toString();
    }
}
