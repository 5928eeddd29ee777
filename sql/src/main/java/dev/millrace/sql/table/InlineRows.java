package dev.millrace.sql.table;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.core.runtime.JobContext;
import dev.millrace.core.store.ObjectInfo;
import dev.millrace.core.store.ObjectReader;
import dev.millrace.core.store.ObjectWriter;
import dev.millrace.core.store.Precondition;
import dev.millrace.core.store.StagedObject;
import dev.millrace.core.store.Store;
import dev.millrace.core.store.StoreSpec;
import java.io.ByteArrayInputStream;
import java.time.Instant;
import java.util.Optional;
import java.util.stream.Stream;

/// The text after `INSERT ... FORMAT`, as a store with one object.
record InlineRows(String text) implements StoreSpec {
    static final String KEY = "rows";

    @Override
    public boolean isRemote() {
        return false;
    }

    @Override
    public Store open(JobContext context) {
        byte[] bytes = text.getBytes(UTF_8);
        return new Store() {
            @Override
            public String describe(String key) {
                return "the statement's rows";
            }

            @Override
            public Optional<ObjectInfo> stat(String key) {
                return Optional.of(new ObjectInfo(KEY, bytes.length, "", Instant.EPOCH, false));
            }

            @Override
            public Stream<ObjectInfo> list(String prefix, int depth) {
                return Stream.empty();
            }

            @Override
            public ObjectReader open(ObjectInfo object) {
                return (offset, length) -> new ByteArrayInputStream(bytes, (int) offset, (int) length);
            }

            @Override
            public ObjectWriter create(String key, long expectedBytes) {
                throw readOnly();
            }

            @Override
            public void publish(StagedObject staged, Precondition condition) {
                throw readOnly();
            }

            @Override
            public void discard(StagedObject staged) {
                throw readOnly();
            }

            @Override
            public void delete(String key) {
                throw readOnly();
            }
        };
    }

    private static IllegalStateException readOnly() {
        return new IllegalStateException("inline rows are only read");
    }
}
