package dev.millrace.core.file;

import dev.millrace.core.runtime.JobContext;
import dev.millrace.core.state.Saved;
import dev.millrace.core.state.Suspendable;
import dev.millrace.core.store.ObjectWriter;
import dev.millrace.core.store.StagedObject;
import dev.millrace.core.type.Schema;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.function.Supplier;

/// A file that is being staged: its content, and the object that takes it.
public record OpenFile(FileAssembler assembler, ObjectWriter object) implements Suspendable {
    private record Mark(Saved content, Saved object) {}

    /// @param objects reopens the object from a checkpoint of its own
    public static OpenFile reopen(
            Saved checkpoint,
            Function<Saved, ObjectWriter> objects,
            Encoding encoding,
            Schema schema,
            JobContext context,
            HeldRows held) {
        Mark mark = checkpoint.as(Mark.class);
        ObjectWriter object = objects.apply(mark.object);
        return new OpenFile(FileAssembler.reopen(mark.content, encoding, schema, context, held, object::write), object);
    }

    public CompletableFuture<StagedObject> finish() {
        assembler.finish();
        return object.finish();
    }

    @Override
    public Cost checkpointCost() {
        return object.checkpointCost().and(assembler.holdsRows() ? Cost.HIGH : Cost.LOW);
    }

    @Override
    public Supplier<Saved> checkpoint() {
        Saved content = assembler.checkpoint();
        Supplier<Saved> staged = object.checkpoint();
        return () -> Saved.of(new Mark(content, staged.get()));
    }
}
