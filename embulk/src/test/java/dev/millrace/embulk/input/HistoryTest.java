package dev.millrace.embulk.input;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.core.job.Input;
import dev.millrace.core.runtime.Log;
import dev.millrace.core.store.ObjectInfo;
import dev.millrace.core.store.Store;
import dev.millrace.embulk.config.ConfigText;
import dev.millrace.embulk.config.ConfigTree;
import dev.millrace.embulk.config.Document;
import dev.millrace.embulk.config.Settings;
import java.lang.reflect.Proxy;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/// Runs night after night on a store in memory, with a ledger that holds few files.
class HistoryTest {
    private static final int CAPACITY = 20;

    private final Map<String, ObjectInfo> objects = new TreeMap<>();
    private final Store store = (Store) Proxy.newProxyInstance(
            Store.class.getClassLoader(),
            new Class<?>[] {Store.class},
            (_, method, arguments) -> method.getName().equals("list") ? objects.values().stream() : arguments[0]);
    private String state = "{}";

    private void put(String key, long second) {
        objects.put(key, new ObjectInfo(key, 1, "e", Instant.ofEpochSecond(second), false));
    }

    private List<String> run(boolean byTime, int limit) {
        History history = Document.read(ConfigTree.parse(new ConfigText("diff", state, List.of())), in -> {
                    Bookmark bookmark = byTime
                            ? in.find(LastModifiedTime.OPTION)
                                    .map(LastModifiedTime::read)
                                    .orElse(LastModifiedTime.UNSET)
                            : LastPath.read(in, "");
                    return new History(store, new Listing.Bucket("", ""), bookmark, Ledger.read(in), Instant.now());
                })
                .value();
        List<String> loaded = history.fresh(Log.NONE).stream()
                .limit(limit)
                .map(ObjectInfo::key)
                .toList();
        Settings next =
                history.after(loaded.stream().map(key -> new Input(key, 1, "e")).toList(), CAPACITY);
        state = next.isEmpty() ? state : next.yaml();
        return loaded;
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void everyFileIsLoadedExactlyOnceInBoundedState(boolean byTime) {
        var random = new Random(6);
        List<String> arrived = new ArrayList<>();
        List<String> loaded = new ArrayList<>();
        for (int night = 10; night < 200; night++) {
            for (int file = random.nextInt(5); file > 0; file--) {
                arrived.add("k" + random.nextInt(1000) + "-" + arrived.size());
                put(arrived.getLast(), night - random.nextInt(2));
            }
            loaded.addAll(run(byTime, night % 2 == 0 ? 2 : 10));
            if (!loaded.isEmpty()) {
                objects.remove(loaded.get(random.nextInt(1 + loaded.size() / 4)));
            }
            assertThat(state).hasSizeLessThan(500);
        }
        assertThat(loaded).containsExactlyInAnyOrderElementsOf(arrived);
    }

    @Test
    void aLateFileAmongTheForgottenOnesStopsTheRunUntilItIsTouched() {
        for (int file = 10; file < 40; file++) {
            put("k" + file, file);
        }
        run(false, 100);
        put("a", 5);
        assertThatThrownBy(() -> run(false, 100)).hasMessageStartingWith("1 late file(s)");

        put("a", 50);
        assertThat(run(false, 100)).containsExactly("a");
    }

    @Test
    void byTimeAnObjectThatIsWrittenAgainIsNew() {
        put("a", 1);
        run(true, 100);
        assertThat(state).matches("(?s)last_modified_time: '\\d{4}-\\d\\d-\\d\\dT\\d\\d:\\d\\d:\\d\\d\\.\\d{3}Z'\n.*");
        put("a", 2);

        assertThat(run(true, 100)).containsExactly("a");
        assertThat(run(true, 100)).isEmpty();
    }
}
