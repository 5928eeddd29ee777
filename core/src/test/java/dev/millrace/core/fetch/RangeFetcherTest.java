package dev.millrace.core.fetch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.core.bytes.BlockInputStream;
import dev.millrace.core.error.JobException;
import dev.millrace.core.format.Chunk;
import dev.millrace.core.runtime.Futures;
import dev.millrace.core.runtime.JobContext;
import dev.millrace.core.runtime.Log;
import dev.millrace.core.runtime.Resources;
import dev.millrace.core.store.ObjectInfo;
import dev.millrace.core.store.ObjectReader;
import dev.millrace.core.store.ObjectWriter;
import dev.millrace.core.store.Precondition;
import dev.millrace.core.store.StagedObject;
import dev.millrace.core.store.Store;
import java.io.IOException;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RangeFetcherTest {
    private final Resources resources = Resources.defaults().withThreads(2).withMemoryBytes(Resources.MIN_MEMORY_BYTES);
    private final AtomicLong fetched = new AtomicLong();
    private final AtomicInteger stalls = new AtomicInteger(resources.threads() + 1);
    private long stallFrom = Long.MAX_VALUE;
    private final Set<Long> hangsAt = ConcurrentHashMap.newKeySet();
    private long failAt = Long.MAX_VALUE;

    private static byte byteAt(long position) {
        return (byte) (position % 251);
    }

    private RangeFetcher fetch(long... sizes) {
        List<ObjectInfo> objects = Arrays.stream(sizes)
                .mapToObj(size -> new ObjectInfo("key", size, "1", Instant.EPOCH, false))
                .toList();
        return new RangeFetcher(new Endless(), objects, 0, new JobContext(resources, Log.NONE));
    }

    @ParameterizedTest
    @ValueSource(longs = {0, 60 << 20, Long.MAX_VALUE})
    void deliversEveryByteInOrderAndStaysWithinItsMemory(long slowFrom) {
        stallFrom = slowFrom;
        long[] sizes = LongStream.concat(
                        LongStream.of(0, 1, 150 << 20, 0, (3 << 20) + 1),
                        LongStream.generate(() -> 700_000).limit(100))
                .toArray();
        byte[] buffer = new byte[resources.sliceBytes()];
        long taken = 0;
        try (RangeFetcher fetcher = fetch(sizes)) {
            for (long size : sizes) {
                ChunkStream chunks = fetcher.nextObject();
                long position = 0;
                Chunk chunk;
                do {
                    chunk = chunks.next();
                    LockSupport.parkNanos(200_000);
                    assertThat(fetched.get() - taken).isLessThanOrEqualTo(resources.fetchBytes(false));
                    chunk.moveTo(buffer, 0);
                    assertThat(chunk.length() == 0 || buffer[0] == byteAt(position))
                            .isTrue();
                    position += chunk.length();
                    taken += chunk.length();
                } while (!chunk.isLast());
                assertThat(position).isEqualTo(size);
            }
        }
    }

    @Test
    void rangesThatHangForEverAreFinishedByHedges() {
        hangsAt.addAll(Set.of(2L << 20, (5L << 20) + resources.sliceBytes()));
        byte[] buffer = new byte[resources.sliceBytes()];
        try (RangeFetcher fetcher = fetch(20 << 20)) {
            ChunkStream chunks = fetcher.nextObject();
            for (long position = 0; position < 20 << 20; position += buffer.length) {
                chunks.next().moveTo(buffer, 0);
                assertThat(buffer[0]).isEqualTo(byteAt(position));
            }
        }
        assertThat(hangsAt).isEmpty();
        assertThat(fetched.get()).isLessThanOrEqualTo(22 << 20);
    }

    @Test
    void anExtentThatHangsForEverIsFinishedByAHedge() {
        hangsAt.add(2L << 20);
        byte[] buffer = new byte[1];
        try (var ranges = new RemoteRanges(new Endless(), new JobContext(resources, Log.NONE))) {
            ranges.request(
                            new ObjectInfo("key", 1L << 30, "1", Instant.EPOCH, false),
                            List.of(new RangeReads.Extent(0, 4 << 20)))
                    .read(3 << 20, buffer, 0, 1);
        }
        assertThat(buffer).containsExactly(byteAt(3 << 20));
        assertThat(hangsAt).isEmpty();
    }

    @Test
    void aFailureComesAfterAllThatPrecedesIt() {
        failAt = 20L * resources.sliceBytes();
        try (RangeFetcher fetcher = fetch(100 << 20)) {
            ChunkStream chunks = fetcher.nextObject();
            for (int block = 0; block < 20; block++) {
                chunks.next().moveTo(new byte[resources.sliceBytes()], 0);
            }
            assertThatThrownBy(chunks::next).isInstanceOf(JobException.class).hasMessage("cannot read key: broken");
        }
    }

    @Test
    void extentsFarLargerThanTheMemoryAreReadSideBySideWithinIt() {
        long length = 100 << 20;
        List<RangeReads.Extent> extents = LongStream.range(0, 5)
                .mapToObj(index -> new RangeReads.Extent(index * (length + (1 << 20)), length))
                .toList();
        byte[] buffer = new byte[resources.sliceBytes()];
        long taken = 0;
        try (var ranges = new RemoteRanges(new Endless(), new JobContext(resources, Log.NONE))) {
            RangeReads.Bytes bytes =
                    ranges.request(new ObjectInfo("key", 1L << 30, "1", Instant.EPOCH, false), extents);
            for (long done = 0; done < length; done += buffer.length) {
                for (RangeReads.Extent extent : extents) {
                    bytes.read(extent.offset() + done, buffer, 0, buffer.length);
                    assertThat(done > 0 || buffer[0] == byteAt(extent.offset())).isTrue();
                    assertThat(fetched.get() - taken).isLessThanOrEqualTo(resources.fetchBytes(false));
                    bytes.drop(extent.offset() + done, buffer.length);
                    taken += buffer.length;
                }
            }
        }
        assertThat(fetched).hasValue(taken);
    }

    /// Serves any range at once, with a mark on the first byte of each read. One stall makes it count as distant.
    private final class Endless implements Store {
        @Override
        public ObjectReader open(ObjectInfo object) {
            return (offset, _) -> new BlockInputStream() {
                private long position = offset;

                @Override
                protected int readSome(byte[] target, int start, int limit) throws IOException {
                    if (position >= failAt) {
                        throw new IOException("broken");
                    }
                    if (hangsAt.remove(position)) {
                        Futures.await(new CompletableFuture<Boolean>());
                    }
                    if (position >= stallFrom && stalls.getAndDecrement() > 0) {
                        LockSupport.parkNanos(400_000_000);
                    }
                    target[start] = byteAt(position);
                    position += limit;
                    fetched.addAndGet(limit);
                    return limit;
                }
            };
        }

        @Override
        public String describe(String key) {
            return key;
        }

        @Override
        public Optional<ObjectInfo> stat(String key) {
            throw new AssertionError();
        }

        @Override
        public Stream<ObjectInfo> list(String prefix, int depth) {
            throw new AssertionError();
        }

        @Override
        public ObjectWriter create(String key, long expectedBytes) {
            throw new AssertionError();
        }

        @Override
        public void publish(StagedObject staged, Precondition condition) {
            throw new AssertionError();
        }

        @Override
        public void delete(String key) {
            throw new AssertionError();
        }

        @Override
        public void discard(StagedObject staged) {
            throw new AssertionError();
        }
    }
}
