package dev.millrace.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.core.runtime.Futures;
import dev.millrace.core.runtime.JobContext;
import dev.millrace.core.store.ObjectInfo;
import dev.millrace.core.store.ObjectWriter;
import dev.millrace.core.store.Precondition;
import dev.millrace.core.store.StagedObject;
import dev.millrace.core.store.StoreSpec;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/// What every [Store] must do. The tests of writing are here, and it inherits the rest.
public abstract class StoreContract extends StoreReadingContract {
    @ParameterizedTest
    @ValueSource(ints = {0, 1, 8 << 20, LARGE_BYTES})
    final void anObjectAppearsOnlyWhenPublished(int size) throws IOException {
        byte[] content = random(size);

        StagedObject staged = stage("new/a", content);

        assertThat(staged.size()).isEqualTo(size);
        assertThat(store().stat(key("new/a"))).isEmpty();
        assertThat(list("", ANY_DEPTH)).isEmpty();
        assertThat(hasStagedData(key("new/a"))).isTrue();

        store().publish(staged, ABSENT);

        assertThat(Arrays.mismatch(get(key("new/a")), content)).isEqualTo(-1);
        assertThat(Arrays.mismatch(read(stat("new/a")), content)).isEqualTo(-1);
        assertThat(hasStagedData(key("new/a"))).isFalse();
    }

    @Test
    final void anotherJobMayPublish() throws IOException, ClassNotFoundException {
        var wire = new ByteArrayOutputStream();
        try (var out = new ObjectOutputStream(wire)) {
            out.writeObject(spec());
            out.writeObject(stage("a", bytes("sent")));
        }

        try (var in = new ObjectInputStream(new ByteArrayInputStream(wire.toByteArray()));
                JobContext other = newContext()) {
            other.get((StoreSpec) in.readObject()).publish((StagedObject) in.readObject(), ABSENT);
        }

        assertThat(get(key("a"))).isEqualTo(bytes("sent"));
    }

    @Test
    final void ofTwoWritersThatExpectNothingOneFails() throws IOException {
        StagedObject first = stage("a", bytes("first"));
        StagedObject second = stage("a", bytes("second"));
        store().publish(first, ABSENT);

        assertFails(() -> store().publish(second, ABSENT), store().describe(key("a")) + " already exists");
        assertThat(get(key("a"))).isEqualTo(bytes("first"));

        store().publish(second, ANY); // It is still staged.
        assertThat(get(key("a"))).isEqualTo(bytes("second"));
    }

    @Test
    final void replacesOnlyTheVersionThatWasSeen() throws IOException {
        given("a");
        var seen = new Precondition.Unchanged(stat("a").etag());
        StagedObject late = stage("a", bytes("late"));

        store().publish(stage("a", bytes("early")), seen);

        assertFails(() -> store().publish(late, seen), "was changed by someone else");
        assertThat(get(key("a"))).isEqualTo(bytes("early"));
    }

    @Test
    final void aDeletedObjectIsNotUnchanged() throws IOException {
        given("a");
        var seen = new Precondition.Unchanged(stat("a").etag());
        StagedObject staged = stage("a", bytes("new"));
        delete(key("a"));

        assertFails(() -> store().publish(staged, seen), "was changed by someone else");
        assertThat(store().stat(key("a"))).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"0, false", "0, true", LARGE_BYTES + ", false", LARGE_BYTES + ", true"})
    final void abortLeavesNothing(int size, boolean finished) throws IOException {
        ObjectWriter writer = write("new/a", random(size));
        if (finished) {
            var _ = writer.finish();
        }

        writer.abort();
        writer.abort();

        assertThat(hasStagedData(key("new/a"))).isFalse();
        assertThat(list("", ANY_DEPTH)).isEmpty();
    }

    @Test
    final void discardLeavesTheOldObjectAndNothingElse() throws IOException {
        given("a");
        StagedObject staged = stage("a", bytes("new"));

        store().discard(staged);
        store().discard(staged);

        assertThat(hasStagedData(key("a"))).isFalse();
        assertFails(() -> store().publish(staged, ANY), "cannot publish " + store().describe(key("a")));
        assertThat(get(key("a"))).isEqualTo(bytes("a"));
    }

    @Test
    final void abortAndDiscardLeaveAPublishedObjectAlone() throws IOException {
        ObjectWriter writer = write("a", bytes("kept"));
        StagedObject staged = Futures.await(writer.finish());
        store().publish(staged, ANY);

        writer.abort();
        store().discard(staged);

        assertThat(get(key("a"))).isEqualTo(bytes("kept"));
    }

    @Test
    final void openWritersMayTogetherHoldMoreThanTheBudget() {
        byte[] content = random(4 << 20);
        List<ObjectWriter> writers =
                IntStream.range(0, 4).mapToObj(i -> write("f" + i, content)).toList();

        writers.forEach(writer -> store().publish(Futures.await(writer.finish()), ABSENT));

        assertThat(store().list(root(), 0).mapToLong(ObjectInfo::size).sum())
                .isEqualTo(4L * content.length)
                .isGreaterThan(context.resources().uploadBytes());
    }

    @Test
    final void refusesToWriteADirectory() {
        assertFails(() -> store().create(key("dir/"), 0), "it is a directory");
    }
}
