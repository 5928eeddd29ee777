package dev.millrace.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.core.error.JobException;
import dev.millrace.core.fetch.WholeObject;
import dev.millrace.core.runtime.Futures;
import dev.millrace.core.runtime.JobContext;
import dev.millrace.core.runtime.Log;
import dev.millrace.core.runtime.Resources;
import dev.millrace.core.store.Glob;
import dev.millrace.core.store.ObjectInfo;
import dev.millrace.core.store.ObjectReader;
import dev.millrace.core.store.ObjectWriter;
import dev.millrace.core.store.Precondition;
import dev.millrace.core.store.StagedObject;
import dev.millrace.core.store.Store;
import dev.millrace.core.store.StoreSpec;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.function.Executable;

/// An empty place in a [Store], which a subclass reaches without the store under test.
public abstract class StoreFixture {
    static final int ANY_DEPTH = Integer.MAX_VALUE;
    static final Precondition ANY = new Precondition.Any();
    static final Precondition ABSENT = new Precondition.Absent();

    /// Enough for three parts in an object store.
    static final int LARGE_BYTES = (17 << 20) + 12_345;

    final JobContext context = newContext();

    protected abstract StoreSpec spec();

    /// What the keys of this test start with: nothing, or text that ends with `/`.
    protected abstract String root();

    protected abstract void put(String key, byte[] content) throws IOException;

    protected abstract byte[] get(String key) throws IOException;

    protected abstract void delete(String key) throws IOException;

    /// Whether anything that was staged for the key still takes up room.
    protected abstract boolean hasStagedData(String key) throws IOException;

    protected boolean allowsLineBreaksInKeys() {
        return true;
    }

    @AfterEach
    final void closeContext() {
        context.close();
    }

    /// With the least memory, so that writers meet their budget.
    static JobContext newContext() {
        return new JobContext(Resources.defaults().withMemoryBytes(Resources.MIN_MEMORY_BYTES), Log.NONE);
    }

    Store store() {
        return context.get(spec());
    }

    String key(String name) {
        return root() + name;
    }

    /// Makes objects that hold their own names.
    void given(String... names) {
        try {
            for (String name : names) {
                put(key(name), bytes(name));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    ObjectInfo stat(String name) {
        return store().stat(key(name)).orElseThrow();
    }

    List<String> list(String prefix, int depth) {
        return names(store().list(key(prefix), depth));
    }

    List<String> select(String pattern) {
        return names(new Glob(key(pattern)).select(store(), context).stream());
    }

    List<String> names(Stream<ObjectInfo> objects) {
        return objects.map(object -> object.key().substring(root().length())).toList();
    }

    byte[] read(ObjectInfo object) {
        return WholeObject.read(store(), object, List.of(), InputStream::readAllBytes);
    }

    /// Writes pieces of random sizes through one array, which the writer therefore must not keep.
    ObjectWriter write(String name, byte[] content) {
        ObjectWriter writer = store().create(key(name), ObjectInfo.UNKNOWN_SIZE);
        var random = new SplittableRandom(content.length);
        byte[] piece = new byte[700_000];
        for (int done = 0; done < content.length; ) {
            int length = Math.min(random.nextInt(piece.length - 1), content.length - done);
            System.arraycopy(content, done, piece, 1, length);
            writer.write(piece, 1, length);
            done += length;
        }
        Arrays.fill(piece, (byte) 0);
        return writer;
    }

    StagedObject stage(String name, byte[] content) {
        return Futures.await(write(name, content).finish());
    }

    static void assertRange(ObjectReader reader, byte[] content, int start, int end) {
        try (InputStream range = reader.range(start, end - start)) {
            assertThat(Arrays.mismatch(range.readAllBytes(), Arrays.copyOfRange(content, start, end)))
                    .as("the first wrong byte from %d to %d", start, end)
                    .isEqualTo(-1);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static void assertFails(Executable action, String... phrases) {
        assertThatThrownBy(action::execute).isInstanceOf(JobException.class).hasMessageContainingAll(phrases);
    }

    static byte[] bytes(String text) {
        return text.getBytes(UTF_8);
    }

    static byte[] random(int size) {
        byte[] content = new byte[size];
        new SplittableRandom(size).nextBytes(content);
        return content;
    }
}
