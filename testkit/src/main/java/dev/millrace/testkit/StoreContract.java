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
import dev.millrace.core.store.KeyFamily;
import dev.millrace.core.store.ObjectInfo;
import dev.millrace.core.store.ObjectReader;
import dev.millrace.core.store.ObjectWriter;
import dev.millrace.core.store.Precondition;
import dev.millrace.core.store.StagedObject;
import dev.millrace.core.store.Store;
import dev.millrace.core.store.StoreSpec;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/// What every [Store] must do. A subclass gives each test an empty place, and reaches it without the store under test.
public abstract class StoreContract {
    private static final int ANY_DEPTH = Integer.MAX_VALUE;
    private static final Precondition ANY = new Precondition.Any();
    private static final Precondition ABSENT = new Precondition.Absent();

    /// Enough for three parts in an object store.
    private static final int LARGE_BYTES = (17 << 20) + 12_345;

    private final JobContext context = newContext();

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

    @Test
    final void statDescribesAnObjectAndNothingElse() throws IOException {
        Instant before = Instant.now().minus(Duration.ofMinutes(1));
        given("dir/a.csv");

        ObjectInfo object = stat("dir/a.csv");

        assertThat(object.key()).isEqualTo(key("dir/a.csv"));
        assertThat(object.size()).isEqualTo("dir/a.csv".length());
        assertThat(object.modified()).isAfter(before);
        assertThat(object.archived()).isFalse();
        assertThat(store().describe(object.key())).endsWith("dir/a.csv");
        for (String other : List.of("", "dir", "dir/", "dir/a", "dir/a.csv/b", "missing/a.csv")) {
            assertThat(store().stat(key(other))).as(other).isEmpty();
        }
    }

    @Test
    final void theEtagFollowsTheContentAndAgreesWithTheListing() throws IOException {
        put(key("a"), bytes("one"));
        String first = stat("a").etag();
        put(key("a"), bytes("three"));

        assertThat(stat("a").etag()).isNotEqualTo(first);
        assertThat(store().list(root(), 0).map(ObjectInfo::etag))
                .containsExactly(stat("a").etag());
    }

    @Test
    final void deleteRemovesOneObjectAndIgnoresWhatIsNone() {
        given("dir/a", "dir/ab", "dir/b %2F+");

        for (String name : List.of("dir/a", "dir/a", "dir/b %2F+", "dir", "missing/a", "")) {
            store().delete(key(name));
        }

        assertThat(list("", ANY_DEPTH)).containsExactly("dir/ab");
    }

    @Test
    final void deleteWorksAfterACancellation() {
        given("a");
        Store opened = store();
        context.cancellation().cancel("stopped");

        opened.delete(key("a"));

        try (JobContext later = newContext()) {
            assertThat(later.get(spec()).stat(key("a"))).isEmpty();
        }
    }

    @Test
    final void whatAPatternEncodesIsNoWildcard() {
        given("a*b/1", "axb/1", "{1,2}");

        assertThat(names(new Glob(key("a%2Ab/*"), true, false).select(store(), context).stream()))
                .containsExactly("a*b/1");
        assertThat(names(new Glob(key("%7B1,2%7D"), true, false).select(store(), context).stream()))
                .containsExactly("{1,2}");
    }

    @Test
    final void aGlobMayMatchNothingButMayNotMissAMember() {
        given("f2");

        assertThat(new Glob(key("new/**.csv")).orNothing().select(store(), context))
                .isEmpty();
        assertFails(() -> new Glob(key("f{1..2}")).orNothing().select(store(), context), "f1");
    }

    @Test
    final void aFamilyIsSelectedInTheOrderOfItsNumbers() {
        given("d.x/g.10.csv.gz", "d.x/g.2.csv.gz", "d.x/g.csv.gz", "d.x/g.02.csv.gz", "d.x/g.1.csv", "d.x/gg.1.csv.gz");

        assertThat(names(KeyFamily.of(key("d.x/g.csv.gz")).select(store(), context).stream()))
                .containsExactly("d.x/g.csv.gz", "d.x/g.2.csv.gz", "d.x/g.10.csv.gz");
    }

    @Test
    final void listsInByteOrder() throws IOException {
        given("f2", "f10", "a0", "a/b", "a.b", "Z");

        assertThat(list("", ANY_DEPTH)).containsExactly("Z", "a.b", "a/b", "a0", "f10", "f2");
    }

    @Test
    final void listsByPrefixAndDepth() throws IOException {
        given("log", "logs.txt", "logs/a", "logs/b/c", "logs/b/d/e", "other");

        assertThat(list("log", 0)).containsExactly("log", "logs.txt");
        assertThat(list("logs", 1)).containsExactly("logs.txt", "logs/a");
        assertThat(list("logs/", 0)).containsExactly("logs/a");
        assertThat(list("logs/", 1)).containsExactly("logs/a", "logs/b/c");
        assertThat(list("logs/b", ANY_DEPTH)).containsExactly("logs/b/c", "logs/b/d/e");
        assertThat(list("missing/", ANY_DEPTH)).isEmpty();
    }

    @Test
    final void listsMoreThanAPage() {
        List<String> names =
                IntStream.range(0, 1_010).mapToObj("many/%04d"::formatted).toList();
        names.parallelStream().forEach(this::given);

        assertThat(list("many/", 0)).isEqualTo(names);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"a b+c", "100%25 %", "q?x=1&y#z", "<a>&amp;\"'", "cr\rlf\ntab\t", "~!*(),;:@$=[]{}", " é/日本/😀 "
            })
    final void takesOddKeysLiterally(String name) throws IOException {
        if (name.contains("\n") && !allowsLineBreaksInKeys()) {
            assertFails(() -> store().create(key(name), 0), "line break");
            return;
        }
        store().publish(stage(name, bytes(name)), ABSENT);

        assertThat(list("", ANY_DEPTH)).containsExactly(name);
        assertThat(list(name.substring(0, 4), ANY_DEPTH)).containsExactly(name);
        assertThat(read(stat(name))).isEqualTo(bytes(name));
        assertThat(get(key(name))).isEqualTo(bytes(name));
    }

    @Test
    final void ordersKeysByUtf8RatherThanUtf16() {
        given("😀", "Ａ", "é");

        assertThat(list("", 0)).containsExactly("é", "Ａ", "😀");
    }

    @Test
    final void readsAnyRangeFromManyThreads() throws IOException {
        byte[] content = random(1 << 20);
        put(key("a"), content);

        try (ObjectReader reader = store().open(stat("a"))) {
            assertRange(reader, content, 0, content.length);
            assertRange(reader, content, content.length - 1, content.length);
            assertRange(reader, content, content.length, content.length);
            IntStream.range(0, 32).parallel().forEach(seed -> {
                var random = new SplittableRandom(seed);
                int start = random.nextInt(content.length);
                assertRange(reader, content, start, random.nextInt(start, content.length));
            });
        }
    }

    @Test
    final void aRangeMayBeLeftUnfinished() throws IOException {
        byte[] content = random(1 << 20);
        put(key("a"), content);

        try (ObjectReader reader = store().open(stat("a"))) {
            try (InputStream range = reader.range(5, content.length - 5)) {
                assertThat(range.read()).isEqualTo(content[5] & 0xFF);
            }
            assertRange(reader, content, 1, 100);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "short", "longer than before"})
    final void neverReadsAnotherVersion(String replacement) throws IOException {
        put(key("a"), bytes("the original"));
        ObjectInfo pinned = stat("a");
        put(key("a"), bytes(replacement));

        assertFails(() -> read(pinned), store().describe(key("a")), "changed while it was being read");
    }

    @Test
    final void readingADeletedObjectFails() throws IOException {
        given("a");
        ObjectInfo pinned = stat("a");
        delete(key("a"));

        assertFails(() -> read(pinned), "cannot read " + store().describe(key("a")));
    }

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

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "d/1.csv         | d/1.csv",
                "d               | d/1.csv d/10.csv d/2.csv d/e/3.csv d/e/f/4.tsv",
                "d/e/            | d/e/3.csv d/e/f/4.tsv",
                "d/?.csv         | d/1.csv d/2.csv",
                "d/1*            | d/1.csv d/10.csv",
                "*/*/*.csv       | d/e/3.csv",
                "d/**.tsv        | d/e/f/4.tsv",
                "d/**/?.csv      | d/1.csv d/2.csv d/e/3.csv",
                "d/{2,1,2}.csv   | d/2.csv d/1.csv",
                "d/{1..2}*.csv   | d/1.csv d/10.csv d/2.csv",
            })
    final void globsSelect(String pattern, String expected) {
        given("d/.hidden", "d/1.csv", "d/10.csv", "d/2.csv", "d/e/3.csv", "d/e/f/4.tsv", "dx");

        assertThat(select(pattern)).containsExactly(expected.split(" "));
    }

    @Test
    final void everyMemberOfAGlobMustExist() {
        List<String> names =
                IntStream.rangeClosed(1, 20).mapToObj("p%02d"::formatted).toList();
        names.forEach(this::given);

        assertThat(select("p{01..20}")).isEqualTo(names);
        assertFails(() -> select("p{01..21}"), "there is no file at or under " + store().describe(key("p21")));
        assertFails(() -> select("p{20,21}"), "there is no file at or under " + store().describe(key("p21")));
        assertFails(() -> select("q*"), "nothing matches " + store().describe(key("q*")));
        assertFails(() -> select("p"), "there is no file at");
    }

    /// With the least memory, so that writers meet their budget.
    private static JobContext newContext() {
        return new JobContext(Resources.defaults().withMemoryBytes(Resources.MIN_MEMORY_BYTES), Log.NONE);
    }

    private Store store() {
        return context.get(spec());
    }

    private String key(String name) {
        return root() + name;
    }

    /// Makes objects that hold their own names.
    private void given(String... names) {
        try {
            for (String name : names) {
                put(key(name), bytes(name));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private ObjectInfo stat(String name) {
        return store().stat(key(name)).orElseThrow();
    }

    private List<String> list(String prefix, int depth) {
        return names(store().list(key(prefix), depth));
    }

    private List<String> select(String pattern) {
        return names(new Glob(key(pattern)).select(store(), context).stream());
    }

    private List<String> names(Stream<ObjectInfo> objects) {
        return objects.map(object -> object.key().substring(root().length())).toList();
    }

    private byte[] read(ObjectInfo object) {
        return WholeObject.read(store(), object, List.of(), InputStream::readAllBytes);
    }

    /// Writes pieces of random sizes through one array, which the writer therefore must not keep.
    private ObjectWriter write(String name, byte[] content) {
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

    private StagedObject stage(String name, byte[] content) {
        return Futures.await(write(name, content).finish());
    }

    private static void assertRange(ObjectReader reader, byte[] content, int start, int end) {
        try (InputStream range = reader.range(start, end - start)) {
            assertThat(Arrays.mismatch(range.readAllBytes(), Arrays.copyOfRange(content, start, end)))
                    .as("the first wrong byte from %d to %d", start, end)
                    .isEqualTo(-1);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static void assertFails(Executable action, String... phrases) {
        assertThatThrownBy(action::execute).isInstanceOf(JobException.class).hasMessageContainingAll(phrases);
    }

    private static byte[] bytes(String text) {
        return text.getBytes(UTF_8);
    }

    private static byte[] random(int size) {
        byte[] content = new byte[size];
        new SplittableRandom(size).nextBytes(content);
        return content;
    }
}
