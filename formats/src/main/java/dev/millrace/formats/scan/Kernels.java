package dev.millrace.formats.scan;

import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;

/// Chooses the kernel. Until the JIT has compiled it, vector code is a hundred times slower than words, and loading
/// it costs more than a small input takes. So every job starts on words; for a large input a background thread
/// warms the vector kernel, and switches over once it has seen it win.
public final class Kernels {
    /// The size of input from which the vector kernel pays for its warm-up.
    public static final long WORTH_WARMING_BYTES = 256L << 20;

    public static final Kernel WORDS = new WordKernel();

    private static final String VECTOR_MODULE = "jdk.incubator.vector";
    private static final int SAMPLE_BLOCKS = 8;
    private static final int CALLS_PER_TRIAL = 100;
    private static final int MAX_TRIALS = 1000;
    private static final long PAUSE_NANOS = 1_000_000;

    private static final AtomicBoolean WARMING = new AtomicBoolean();
    private static volatile Kernel current = WORDS;

    private Kernels() {}

    /// The fastest kernel that is ready now.
    public static Kernel current() {
        return current;
    }

    /// Starts warming the vector kernel, unless that has been done.
    public static void warmUp() {
        if (!WARMING.getAndSet(true)) {
            Thread.ofPlatform().daemon().name("warm-up").start(() -> vector().ifPresent(Kernels::adoptWhenFaster));
        }
    }

    /// Returns the vector kernel, however cold, if this JVM can run it.
    public static Optional<Kernel> vector() {
        try {
            if (ModuleLayer.boot().findModule(VECTOR_MODULE).isEmpty()) {
                // Naming the module on the command line would print a warning and spoil the start-up cache. This
                // internal call needs java.base/jdk.internal.module exported, as the launcher's jar has it.
                Class.forName("jdk.internal.module.Modules")
                        .getMethod("loadModule", String.class)
                        .invoke(null, VECTOR_MODULE);
            }
            return Optional.of(new VectorKernel());
        } catch (ReflectiveOperationException | LinkageError _) {
            return Optional.empty();
        }
    }

    private static void adoptWhenFaster(Kernel vector) {
        byte[] sample = new byte[SAMPLE_BLOCKS * Kernel.BLOCK_BYTES];
        long wordNanos = Long.MAX_VALUE;
        for (int trial = 0; trial < MAX_TRIALS; trial++) {
            wordNanos = Math.min(wordNanos, time(WORDS, sample));
            if (time(vector, sample) < wordNanos) {
                current = vector;
                return;
            }
            LockSupport.parkNanos(PAUSE_NANOS);
        }
    }

    /// Takes every branch that real input will, so that the compiled code stays valid.
    private static long time(Kernel kernel, byte[] sample) {
        long[] masks = new long[SAMPLE_BLOCKS];
        long start = System.nanoTime();
        for (int call = 0; call < CALLS_PER_TRIAL; call++) {
            kernel.mark(sample, 0, SAMPLE_BLOCKS, (byte) (call & 1), masks);
        }
        return System.nanoTime() - start;
    }
}
