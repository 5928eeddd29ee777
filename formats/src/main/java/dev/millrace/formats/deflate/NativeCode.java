package dev.millrace.formats.deflate;

import dev.millrace.core.error.JobException;
import java.util.function.Supplier;

/// Libraries that unpack themselves into the temporary directory at their first use, and run from there.
public final class NativeCode {
    private NativeCode() {}

    /// Makes something of a library, or tells the user why that cannot be loaded.
    public static <T> T open(String library, Supplier<T> constructor) {
        try {
            return constructor.get();
        } catch (LinkageError e) {
            throw new JobException(
                    "cannot load " + library + ", which is unpacked into " + System.getProperty("java.io.tmpdir")
                            + "; name a directory in which files may be written and run: "
                            + "MILLRACE_OPTS=-Djava.io.tmpdir=DIR",
                    e);
        }
    }
}
