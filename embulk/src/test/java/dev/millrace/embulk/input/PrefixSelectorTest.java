package dev.millrace.embulk.input;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.core.runtime.JobContext;
import dev.millrace.core.runtime.Log;
import dev.millrace.core.runtime.Resources;
import dev.millrace.core.store.ObjectInfo;
import dev.millrace.core.store.Store;
import java.lang.reflect.Proxy;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/// MinIO has no cold storage, so these tests list from memory.
class PrefixSelectorTest {
    private static final ObjectInfo COLD = new ObjectInfo("a", 1, "", Instant.EPOCH, true);
    private static final ObjectInfo WARM = new ObjectInfo("b", 1, "", Instant.EPOCH, false);

    private static List<ObjectInfo> select(boolean skipArchived, String lastPath) {
        var store = (Store) Proxy.newProxyInstance(
                Store.class.getClassLoader(),
                new Class<?>[] {Store.class},
                (_, method, arguments) -> method.getName().equals("list") ? Stream.of(COLD, WARM) : arguments[0]);
        try (var context = new JobContext(Resources.defaults(), Log.NONE)) {
            return new PrefixSelector(
                            new Listing.Bucket("", ""),
                            Integer.MAX_VALUE,
                            skipArchived,
                            new LastPath(lastPath),
                            null,
                            false)
                    .select(store, context);
        }
    }

    @Test
    void anArchivedObjectFailsTheJobUnlessItIsToBeSkipped() {
        assertThatThrownBy(() -> select(false, null))
                .hasMessage("a is archived; restore it or set skip_glacier_objects: true");
        assertThat(select(true, null)).containsExactly(WARM);
    }

    @Test
    void whatAnEarlierRunHasReadMayBeArchived() {
        assertThat(select(false, "a")).containsExactly(WARM);
    }
}
