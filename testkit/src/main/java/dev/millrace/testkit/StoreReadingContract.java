package dev.millrace.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.core.runtime.JobContext;
import dev.millrace.core.store.Glob;
import dev.millrace.core.store.KeyFamily;
import dev.millrace.core.store.ObjectInfo;
import dev.millrace.core.store.ObjectReader;
import dev.millrace.core.store.Store;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/// The half of [StoreContract] that finds, reads and deletes objects.
public abstract class StoreReadingContract extends StoreFixture {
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
}
