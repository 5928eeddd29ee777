package dev.millrace.formats.parquet.read;

import dev.millrace.core.error.MillraceException;
import java.io.InputStream;
import java.util.List;
import shaded.parquet.org.apache.thrift.TBase;
import shaded.parquet.org.apache.thrift.TConfiguration;
import shaded.parquet.org.apache.thrift.TException;
import shaded.parquet.org.apache.thrift.protocol.TCompactProtocol;
import shaded.parquet.org.apache.thrift.transport.TIOStreamTransport;

/// Reads the format's structures from bytes that may be damaged.
final class Thrift {
    private Thrift() {}

    /// Fills `structure`. No string or list in it may claim to be longer than `limit`.
    ///
    /// @param what its name in an error
    static <T extends TBase<?, ?>> T read(T structure, InputStream in, int limit, String what) {
        try {
            var limits = new TConfiguration(limit, limit, TConfiguration.DEFAULT_RECURSION_DEPTH);
            structure.read(new TCompactProtocol(new TIOStreamTransport(limits, in), limit, limit));
            return structure;
        } catch (MillraceException e) {
            throw e;
        } catch (TException | RuntimeException | StackOverflowError e) {
            // An encoding or codec that is newer than the library reads as a required field that is missing.
            String message = String.valueOf(e.getMessage());
            for (String field : List.of("encoding", "codec")) {
                if (message.startsWith("Required field '" + field + "' was not present")) {
                    throw new Flaw(what + " names an unknown " + field + ", or the file is damaged");
                }
            }
            throw Flaw.damage(what + " cannot be decoded");
        }
    }
}
