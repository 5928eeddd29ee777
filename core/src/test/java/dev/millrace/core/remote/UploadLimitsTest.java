package dev.millrace.core.remote;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.core.local.LocalFiles;
import dev.millrace.core.runtime.Cancellation;
import dev.millrace.core.runtime.Futures;
import dev.millrace.core.runtime.JobContext;
import dev.millrace.core.runtime.Limits;
import dev.millrace.core.runtime.Log;
import dev.millrace.core.runtime.Resources;
import dev.millrace.core.store.StagedObject;
import java.time.Duration;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class UploadLimitsTest {
    private static final long MIB = 1 << 20;

    private final AtomicInteger sending = new AtomicInteger();
    private final AtomicInteger mostAtOnce = new AtomicInteger();
    private final Queue<Long> sizes = new ConcurrentLinkedQueue<>();

    @Test
    void partsHaveTheLeastSizeAndGoOneAtATime() {
        upload(new Limits(0, 0, 1, 5 * MIB, false, false));

        assertThat(sizes).containsExactly(5 * MIB, 5 * MIB, 5 * MIB, 3 * MIB);
        assertThat(mostAtOnce).hasValue(1);
    }

    @Test
    void withoutLimitsPartsOverlap() {
        upload(Limits.NONE);

        assertThat(sizes).containsExactlyInAnyOrder(8 * MIB, 8 * MIB, 2 * MIB);
        assertThat(mostAtOnce).hasValueGreaterThan(1);
    }

    private void upload(Limits limits) {
        try (var context = new JobContext(Resources.defaults().withLimits(limits), Log.NONE)) {
            var writer = new MultipartWriter<>(context.get(LocalFiles.DEFAULT), "key", -1, new SlowParts(), context);
            writer.write(new byte[18 << 20], 0, 18 << 20);
            Futures.await(writer.finish());
        }
    }

    private final class SlowParts implements MultipartWriter.Protocol<String> {
        @Override
        public String handle(String upload) {
            return upload;
        }

        @Override
        public String reopen(String key, String handle) {
            return handle;
        }

        @Override
        public String start(String key, Cancellation stop) {
            return key;
        }

        @Override
        public String send(String upload, int number, Part part, Cancellation stop) {
            mostAtOnce.accumulateAndGet(sending.incrementAndGet(), Math::max);
            sizes.add(part.size());
            stop.sleep(Duration.ofMillis(150));
            sending.decrementAndGet();
            return "";
        }

        @Override
        public StagedObject finish(String upload, long size, List<String> receipts, Cancellation stop) {
            return new StagedObject(upload, size, "", receipts);
        }

        @Override
        public void abort(String upload, int parts) {}
    }
}
