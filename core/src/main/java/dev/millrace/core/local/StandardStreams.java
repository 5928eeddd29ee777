package dev.millrace.core.local;

import dev.millrace.core.error.UsageException;
import dev.millrace.core.runtime.JobContext;
import dev.millrace.core.state.Journal;
import dev.millrace.core.store.ObjectInfo;
import dev.millrace.core.store.ObjectReader;
import dev.millrace.core.store.ObjectWriter;
import dev.millrace.core.store.Precondition;
import dev.millrace.core.store.StagedObject;
import dev.millrace.core.store.Store;
import dev.millrace.core.store.StoreSpec;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.time.Instant;
import java.util.Optional;
import java.util.stream.Stream;

/// Standard input as a source and standard output as a destination. Output cannot be staged: when a job fails, the
/// rows before the fault have been written.
public record StandardStreams() implements StoreSpec {
    public static final String KEY = "-";

    /// Whether a person is at both of them.
    public static boolean areTerminal() {
        return Optional.ofNullable(System.console())
                .filter(console -> console.isTerminal())
                .isPresent();
    }

    /// A stream can neither be read again nor take back what it was given.
    public static void refuseResuming(String name, Journal journal) {
        if (journal.isKept()) {
            throw new UsageException("--resume does not work with " + name + ", which is a stream; use a file");
        }
    }

    @Override
    public boolean isRemote() {
        return false;
    }

    @Override
    public Store open(JobContext context) {
        return new StreamStore(context.journal());
    }

    private record StreamStore(Journal journal) implements Store {
        @Override
        public String describe(String key) {
            return "standard input";
        }

        @Override
        public Optional<ObjectInfo> stat(String key) {
            return Optional.of(new ObjectInfo(KEY, ObjectInfo.UNKNOWN_SIZE, "", Instant.EPOCH, false));
        }

        @Override
        public Stream<ObjectInfo> list(String prefix, int depth) {
            return Stream.empty();
        }

        @Override
        public ObjectReader open(ObjectInfo object) {
            return new ChannelReader(new FileInputStream(FileDescriptor.in).getChannel(), object, () -> {});
        }

        @Override
        public ObjectWriter create(String key, long expectedBytes) {
            refuseResuming("standard output", journal);
            return new StandardOutput();
        }

        @Override
        public void publish(StagedObject staged, Precondition condition) {}

        @Override
        public void discard(StagedObject staged) {}

        @Override
        public String path(String key) {
            return KEY;
        }

        @Override
        public void delete(String key) {
            throw new UsageException("a standard stream cannot be deleted");
        }
    }
}
