package dev.millrace.bench.kernel;

import dev.millrace.bench.input.Input;
import dev.millrace.bench.input.Samples;
import dev.millrace.formats.scan.Kernel;
import dev.millrace.formats.scan.Kernels;
import java.io.IOException;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;

/// Finds lineorder's commas, as masks and then as positions. To try narrower vectors, pass
/// `-jvmArgsAppend -XX:MaxVectorSize=16`.
@SuppressWarnings("NullAway.Init") // JMH sets the parameters and calls the setup.
@OperationsPerInvocation(KernelBenchmark.SAMPLE_BYTES)
public class ClassifyBenchmark extends KernelBenchmark {
    private static final int WINDOW_BLOCKS = 256;
    private static final int WINDOW_BYTES = WINDOW_BLOCKS * Kernel.BLOCK_BYTES;

    @Param({"false", "true"})
    boolean vector;

    private final long[] masks = new long[WINDOW_BLOCKS];
    private final int[] positions = new int[WINDOW_BYTES + Kernel.BLOCK_BYTES];
    private Kernel kernel;
    private byte[] text;

    @Setup
    public void setUp() throws IOException {
        kernel = vector ? Kernels.vectors().getLast() : Kernels.WORDS;
        text = Samples.bytes(Input.LINEORDER, SAMPLE_BYTES);
    }

    @Benchmark
    public boolean masks() {
        boolean found = false;
        for (int from = 0; from < SAMPLE_BYTES; from += WINDOW_BYTES) {
            found |= kernel.mark(text, from, WINDOW_BLOCKS, (byte) ',', masks);
        }
        return found;
    }

    @Benchmark
    public int positions() {
        int count = 0;
        for (int from = 0; from < SAMPLE_BYTES; from += WINDOW_BYTES) {
            kernel.mark(text, from, WINDOW_BLOCKS, (byte) ',', masks);
            count += kernel.positions(masks, WINDOW_BLOCKS, from, positions, 0);
        }
        return count;
    }
}
