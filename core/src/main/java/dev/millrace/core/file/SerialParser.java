package dev.millrace.core.file;

import static java.util.Objects.requireNonNull;

import dev.millrace.core.batch.Batch;
import dev.millrace.core.format.Chunk;
import dev.millrace.core.format.ChunkParser;
import dev.millrace.core.job.Relay;
import dev.millrace.core.runtime.JobContext;
import dev.millrace.core.runtime.Permits;
import dev.millrace.core.runtime.Stage;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// Lets one parser of a job work at a time. They take turns in the order of their claims: with a lock alone, its
/// holder could wait for an earlier parser that waits for the lock.
final class SerialParser implements ChunkParser {
    private static final JobContext.Key<Permits> PARSING = _ -> new Permits(1);

    private final ChunkParser parser;
    private final Relay turns;
    private final JobContext context;
    private Relay.@Nullable Leg turn;

    private SerialParser(ChunkParser parser, Relay turns, JobContext context) {
        this.parser = parser;
        this.turns = turns;
        this.context = context;
    }

    /// Returns the parsers as they are unless the job's limits ask for serial parsing.
    static Supplier<ChunkParser> ifAsked(Supplier<ChunkParser> parsers, JobContext context) {
        var turns = new Relay();
        return context.resources().limits().serialParsing()
                ? () -> new SerialParser(parsers.get(), turns, context)
                : parsers;
    }

    @Override
    public void claim(String object, Chunk chunk) {
        parser.claim(object, chunk);
        turn = turns.next();
    }

    @Override
    public Batch parse() {
        Relay.Leg leg = requireNonNull(turn);
        return leg.run(() -> {
            try (var _ = await(leg)) {
                Batch batch = parser.parse();
                leg.give(0);
                return batch;
            }
        });
    }

    private Permits.Permit await(Relay.Leg leg) {
        try (var _ = context.meter().waitingFor(Stage.CONVERT)) {
            leg.take();
            return context.get(PARSING).take();
        }
    }
}
