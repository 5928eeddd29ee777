package dev.millrace.formats.scan;

import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;

/// Chooses the kernel. Until the JIT has compiled it, vector code is a hundred times slower than words, and loading
/// it costs more than a small input takes. So every job starts on words; for a large or remote input a background
/// thread
/// warms the vector kernel, and switches over once it has seen it win.
public final class Kernels {
    /// The size of input from which the vector kernel pays for its warm-up.
    public static final long WORTH_WARMING_BYTES = 512L << 20;

    public static final Kernel WORDS = new WordKernel();

    private static final String VECTOR_MODULE = "jdk.incubator.vector";
    private static final int MAX_TRIALS = 300;
    private static final long PAUSE_NANOS = 5_000_000;

    private static final AtomicBoolean WARMING = new AtomicBoolean();
    private static volatile Kernel current = WORDS;

    private Kernels() {}

    /// The fastest kernel that is ready now.
    public static Kernel current() {
        return current;
    }

    /// Starts warming the vector kernel, unless that has been done.
    public static void warmUp() {
        // Every worker asks for each window, so look before writing to what they share.
        if (!WARMING.get() && !WARMING.getAndSet(true)) {
            Thread.ofPlatform().daemon().name("warm-up").start(() -> adoptWhenFaster(vectors()));
        }
    }

    /// Returns the vector kernels that this JVM can run, however cold, the most demanding last.
    public static List<Kernel> vectors() {
        try {
            if (ModuleLayer.boot().findModule(VECTOR_MODULE).isEmpty()) {
                // Naming the module on the command line would print a warning and spoil the start-up cache. This
                // internal call needs java.base/jdk.internal.module exported, as the launcher's jar has it.
                Class.forName("jdk.internal.module.Modules")
                        .getMethod("loadModule", String.class)
                        .invoke(null, VECTOR_MODULE);
            }
            return VectorKernel.spansBlock()
                    ? List.of(new VectorKernel(), new PackingKernel())
                    : List.of(new VectorKernel());
        } catch (ReflectiveOperationException | LinkageError _) {
            return List.of();
        }
    }

    /// Gives up on a kernel that never wins, as on a processor that lacks its instructions.
    private static void adoptWhenFaster(List<Kernel> vectors) {
        var trial = new Trial();
        List<Kernel> candidates = vectors;
        long bestNanos = Long.MAX_VALUE;
        for (int round = 0; round < MAX_TRIALS && !candidates.isEmpty(); round++) {
            bestNanos = Math.min(bestNanos, trial.time(current));
            for (Kernel candidate : candidates) {
                long nanos = trial.time(candidate);
                if (nanos < bestNanos && bestNanos != Long.MAX_VALUE) {
                    current = candidate;
                    bestNanos = nanos;
                    candidates = vectors.subList(vectors.indexOf(candidate) + 1, vectors.size());
                }
            }
            LockSupport.parkNanos(PAUSE_NANOS);
        }
    }
}
