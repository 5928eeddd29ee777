package dev.millrace.profile.sample;

import dev.millrace.profile.Frame;
import java.util.Arrays;
import java.util.List;

/// Whom a thread works for, to judge by its name. Linux keeps only the first 15 characters of one.
enum ThreadRole {
    COMPILER("[JIT compiler]", "C1 Compiler", "C2 Compiler"),
    JVM("[garbage collector and JVM]", "VM ", "GC ", "G1 ", "Service Thread", "Monitor Deflati"),
    PROFILER("[profiler]", "JFR ", Sampler.THREAD_NAME),
    JOB("[native thread]");

    private final String symbol;
    private final String prefixes;

    ThreadRole(String symbol, String... prefixes) {
        this.symbol = symbol;
        this.prefixes = String.join("|", prefixes);
    }

    static ThreadRole of(String threadName) {
        return Arrays.stream(values())
                .filter(role -> role == JOB || threadName.matches("(" + role.prefixes + ").*"))
                .findFirst()
                .orElseThrow();
    }

    /// Stands for the stack of such a thread that runs no Java.
    List<Frame> stack() {
        return List.of(new Frame(symbol, "", true));
    }
}
