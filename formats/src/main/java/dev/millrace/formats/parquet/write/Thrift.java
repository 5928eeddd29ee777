package dev.millrace.formats.parquet.write;

import java.io.ByteArrayOutputStream;
import shaded.parquet.org.apache.thrift.TBase;
import shaded.parquet.org.apache.thrift.TException;
import shaded.parquet.org.apache.thrift.protocol.TCompactProtocol;
import shaded.parquet.org.apache.thrift.transport.TIOStreamTransport;

/// Spells Parquet's structures in Thrift's compact protocol.
final class Thrift {

    private Thrift() {}

    static void write(TBase<?, ?> structure, ByteArrayOutputStream out) {
        try {
            structure.write(new TCompactProtocol(new TIOStreamTransport(out)));
        } catch (TException e) {
            throw new IllegalStateException("a required field is not set", e);
        }
    }

    static byte[] bytes(TBase<?, ?> structure) {
        var out = new ByteArrayOutputStream();
        write(structure, out);
        return out.toByteArray();
    }
}
