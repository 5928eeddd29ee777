package dev.millrace.core.split;

import dev.millrace.core.error.ExistsException;
import dev.millrace.core.runtime.JobContext;
import dev.millrace.core.store.ObjectInfo;
import dev.millrace.core.store.Store;
import java.util.List;
import java.util.Set;

/// Finds the files that another job has put under a hive root while this one creates or replaces it. Their names never
/// collide, so no precondition does. Each job looks after it has published, so at least one of two sees the other.
final class Rivals {
    private static final String NONE = "no rivals";

    private record Published(int files) {}

    private final SplitPlan plan;
    private final Set<String> own;
    private final Store store;
    private final JobContext context;

    Rivals(SplitPlan plan, Set<String> own, JobContext context) {
        this.plan = plan;
        this.own = Set.copyOf(own);
        this.store = context.get(plan.sink().store());
        this.context = context;
    }

    /// Spares readers the rows of a job that has lost already. One that an earlier run has begun to publish goes on, so
    /// that it takes those files back.
    void refuseBeforePublishing() {
        List<String> keys = newKeys();
        if (keys.stream().noneMatch(own::contains)) {
            refuse(keys);
        }
    }

    /// Once this has passed, the earlier files may be gone, and no later run may take the new ones back.
    void refuseAfterPublishing() {
        refuse(newKeys());
        context.journal().pledge(NONE, new Published(own.size()));
    }

    private List<String> newKeys() {
        SplitSink sink = plan.sink();
        if (!(sink.partitioning() instanceof Partitioning.Hive hive)
                || sink.adds()
                || context.journal().has(NONE)) {
            return List.of();
        }
        Set<String> earlier = Set.copyOf(plan.earlier().superseded());
        return hive.visibleFiles(store)
                .map(ObjectInfo::key)
                .filter(hive.layout())
                .filter(key -> !earlier.contains(key))
                .toList();
    }

    private void refuse(List<String> keys) {
        keys.stream().filter(key -> !own.contains(key)).findFirst().ifPresent(key -> {
            throw new ExistsException(
                    store.describe(key) + " now exists, so another job is writing there", "run one of them at a time");
        });
    }
}
