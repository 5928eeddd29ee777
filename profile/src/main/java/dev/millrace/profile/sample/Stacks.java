package dev.millrace.profile.sample;

import dev.millrace.profile.Frame;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import jdk.jfr.consumer.RecordedFrame;
import jdk.jfr.consumer.RecordedMethod;
import jdk.jfr.consumer.RecordedStackTrace;
import org.jspecify.annotations.Nullable;

/// Converts the recorder's stacks, and shares those that are equal.
final class Stacks {
    static final List<Frame> UNKNOWN = List.of(new Frame("[no stack]", "", false));
    private static final Frame TRUNCATED = new Frame("[outer frames cut]", "", false);
    private static final Frame FOREIGN_CALL = new Frame("[native code]", "", true);
    private static final String FOREIGN_CALL_STUB = "jdk.internal.foreign.abi.DowncallStub";
    private static final int MAX_REMEMBERED = 50_000;

    /// The recorder's parser gives one object for each distinct stack of a chunk.
    private final IdentityHashMap<RecordedStackTrace, List<Frame>> converted = new IdentityHashMap<>();

    private final Map<Frame, Frame> frames = new HashMap<>();

    List<Frame> of(@Nullable RecordedStackTrace trace) {
        if (converted.size() > MAX_REMEMBERED) {
            converted.clear();
        }
        return trace == null ? UNKNOWN : converted.computeIfAbsent(trace, this::convert);
    }

    private List<Frame> convert(RecordedStackTrace trace) {
        List<Frame> stack = new ArrayList<>();
        for (RecordedFrame frame : trace.getFrames()) {
            RecordedMethod method = frame.getMethod();
            // The JVM makes up hidden methods, for lambdas and the like, and their names differ from run to run.
            if (method != null && !method.isHidden()) {
                stack.add(frames.computeIfAbsent(frame(frame, method), same -> same));
            } else if (method != null && method.getType().getName().startsWith(FOREIGN_CALL_STUB)) {
                stack.add(FOREIGN_CALL);
            }
        }
        if (trace.isTruncated()) {
            stack.add(TRUNCATED);
        }
        return stack.isEmpty() ? UNKNOWN : List.copyOf(stack);
    }

    private static Frame frame(RecordedFrame frame, RecordedMethod method) {
        String type = method.getType().getName();
        int nested = type.indexOf('$');
        String file = (nested > 0 ? type.substring(0, nested) : type).replace('.', '/') + ".java";
        int line = frame.getLineNumber();
        return new Frame(
                type + "." + method.getName(),
                line > 0 ? file + ":" + line : file,
                java.lang.reflect.Modifier.isNative(method.getModifiers()));
    }
}
