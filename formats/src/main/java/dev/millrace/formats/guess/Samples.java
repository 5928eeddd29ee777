package dev.millrace.formats.guess;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.millrace.core.error.JobException;
import dev.millrace.core.fetch.WholeObject;
import dev.millrace.core.format.InputFormat;
import dev.millrace.core.format.InputObjects;
import dev.millrace.core.format.Sampling;
import dev.millrace.core.runtime.Futures;
import dev.millrace.core.runtime.Stage;
import dev.millrace.core.store.ObjectInfo;
import dev.millrace.core.store.ObjectReader;
import dev.millrace.core.store.Store;
import dev.millrace.formats.scan.Seams;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/// The start of some of an input's objects, and stretches from across those that can be read at any offset.
final class Samples {
    /// An object up to this size is read whole.
    private static final int SMALL_BYTES = 64 << 10;

    private static final int HEAD_BYTES = 32 << 10;
    private static final int PROBE_BYTES = 4 << 10;
    private static final int PROBES = 8;
    private static final int MAX_OBJECTS = 8;
    private static final int PARALLEL_READS = 16;

    /// Where a wrong guess cannot be undone, it is worth reading more.
    private static final int CAUTIOUS_BYTES = 1 << 20;

    /// What was read of one object.
    record Sampled(ObjectInfo object, String name, Excerpt head, List<Excerpt> probes) {}

    private final InputObjects input;
    private final Sampling sampling;
    private final List<ObjectInfo> filled;
    private final boolean deep;

    /// @param deep whether types depend on the samples, so that a short start of each object will not do
    Samples(InputObjects input, Sampling sampling, boolean deep) {
        this.input = input;
        this.sampling = sampling;
        this.deep = deep;
        this.filled =
                input.objects().stream().filter(object -> object.size() != 0).toList();
    }

    InputObjects input() {
        return input;
    }

    /// Whether the input can be read more than once.
    boolean canReread() {
        return filled.stream().noneMatch(ObjectInfo::isPipe);
    }

    /// Samples the first, the last and some objects between them.
    List<Sampled> ofSome() {
        int count = Math.min(filled.size(), deep ? MAX_OBJECTS : 1);
        List<Sampled> some = read(IntStream.range(0, count)
                .mapToObj(index -> filled.get((int) ((filled.size() - 1L) * index / Math.max(1, count - 1))))
                .toList());
        // An archive may be empty too, and then it is not known which object comes first.
        boolean hasFirst = !some.isEmpty() && some.getFirst().object.equals(filled.getFirst());
        return hasFirst || count == filled.size() ? some : firstWithText();
    }

    private List<Sampled> firstWithText() {
        return filled.stream()
                .map(object -> read(List.of(object)))
                .filter(sampled -> !sampled.isEmpty())
                .findFirst()
                .orElse(List.of());
    }

    /// Passes the start of every object to `action`, in order, holding only a few at a time.
    void forEachHead(Consumer<Sampled> action) {
        for (int from = 0; from < filled.size(); from += PARALLEL_READS) {
            read(filled.subList(from, Math.min(filled.size(), from + PARALLEL_READS)), HEAD_BYTES, 0)
                    .forEach(action);
        }
    }

    /// Whether these are all there is.
    boolean cover(List<Sampled> sampled) {
        return sampled.size() == filled.size() && sampled.stream().allMatch(one -> one.head.whole());
    }

    /// The stretches in which earlier attempts failed.
    List<Excerpt> surprises() {
        return sampling.surprises().stream()
                .map(text -> new Excerpt(text.getBytes(ISO_8859_1), false))
                .toList();
    }

    private List<Sampled> read(List<ObjectInfo> objects) {
        if (!deep) {
            return read(objects, HEAD_BYTES, 0);
        }
        int share = Math.max(1, objects.size());
        boolean small = objects.size() == 1 && objects.getFirst().size() <= SMALL_BYTES;
        int bytes = !sampling.repeatable() ? CAUTIOUS_BYTES : small ? SMALL_BYTES : HEAD_BYTES;
        return read(objects, Math.max(HEAD_BYTES / 2, bytes / share), PROBES / share);
    }

    private List<Sampled> read(List<ObjectInfo> objects, int headBytes, int probes) {
        Store store = input.context().get(input.store());
        List<Supplier<Sampled>> pending = new ArrayList<>();
        for (ObjectInfo object : objects) {
            if (object.isPipe() && !input.store().isRemote() && !object.equals(filled.getFirst())) {
                continue; // Its writer may be waiting for the first to be read.
            }
            Supplier<Excerpt> head = start(() -> head(store, object, headBytes));
            List<Supplier<Excerpt>> stretches = new ArrayList<>();
            long room = isSeekable(object) ? object.size() - headBytes - PROBE_BYTES : 0;
            for (int probe = 1; probe <= probes && room > 0; probe++) {
                long offset = headBytes + room * probe / probes;
                stretches.add(start(() -> new Excerpt(range(store, object, offset, PROBE_BYTES), false)));
            }
            pending.add(() -> new Sampled(
                    object,
                    store.describe(object.key()),
                    head.get(),
                    stretches.stream().map(Supplier::get).toList()));
        }
        return pending.stream()
                .map(Supplier::get)
                .filter(sampled -> sampled.head.bytes().length > 0)
                .toList();
    }

    /// Remote reads run side by side.
    private Supplier<Excerpt> start(Supplier<Excerpt> read) {
        input.context().cancellation().throwIfCancelled();
        if (!input.store().isRemote()) {
            return read;
        }
        var future = CompletableFuture.supplyAsync(
                read, task -> Stage.FETCH.threads().newThread(task).start());
        input.context().cancellation().onCancel(future::completeExceptionally);
        return () -> Futures.await(future);
    }

    private boolean isSeekable(ObjectInfo object) {
        return !object.isPipe() && input.codecs(object).isEmpty();
    }

    /// Reads on while the start holds too few lines to tell anything.
    private Excerpt head(Store store, ObjectInfo object, int bytes) {
        if (object.isPipe()) {
            InputFormat.Head head = WholeObject.head(input.store(), object, input.codecs(object), input.context());
            return Excerpt.ofStart(head.bytes(), head.whole());
        }
        Excerpt head = isSeekable(object)
                ? Excerpt.ofStart(range(store, object, 0, (int) Math.min(bytes, object.size())), object.size() <= bytes)
                : WholeObject.read(
                        store,
                        object,
                        input.codecs(object),
                        in -> Excerpt.ofStart(in.readNBytes(bytes), in.read() < 0));
        long wanted = bytes < CAUTIOUS_BYTES ? 4 : 2;
        return head.whole()
                        || bytes >= Seams.MAX_RECORD_BYTES
                        || head.text().lines().limit(wanted).count() == wanted
                ? head
                : head(store, object, (int) Math.min(Seams.MAX_RECORD_BYTES, 16L * bytes));
    }

    private static byte[] range(Store store, ObjectInfo object, long offset, int length) {
        try (ObjectReader reader = store.open(object);
                InputStream range = reader.range(offset, length)) {
            return range.readNBytes(length);
        } catch (IOException e) {
            throw JobException.cannot("read " + store.describe(object.key()), e);
        }
    }
}
