package dev.millrace.clickhouse.client;

import com.clickhouse.data.ClickHouseCityHash;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/// ClickHouse's own framing of a body, without compression. The server verifies each frame's checksum before it parses
/// any of it.
///
/// ```
/// CityHash128 of the rest | method | size from the method on | size of the data | data
/// ```
final class Frames {
    private static final int CHECKSUM_BYTES = 16;
    private static final int HEADER_BYTES = 9;
    private static final int OVERHEAD_BYTES = CHECKSUM_BYTES + HEADER_BYTES;
    private static final int DATA_BYTES = 64 << 10;
    private static final byte STORED = 0x02;

    private Frames() {}

    /// The size of `dataBytes` in frames.
    static long size(long dataBytes) {
        return dataBytes + Math.ceilDiv(dataBytes, DATA_BYTES) * OVERHEAD_BYTES;
    }

    @SuppressWarnings("deprecation") // So is its whole library, but ClickHouse's current client uses this class too.
    static void write(InputStream data, OutputStream out) throws IOException {
        byte[] frame = new byte[OVERHEAD_BYTES + DATA_BYTES];
        ByteBuffer fields = ByteBuffer.wrap(frame).order(ByteOrder.LITTLE_ENDIAN);
        for (int count; (count = data.readNBytes(frame, OVERHEAD_BYTES, DATA_BYTES)) > 0; ) {
            fields.position(CHECKSUM_BYTES)
                    .put(STORED)
                    .putInt(HEADER_BYTES + count)
                    .putInt(count);
            long[] hash = ClickHouseCityHash.cityHash128(frame, CHECKSUM_BYTES, HEADER_BYTES + count);
            fields.rewind().putLong(hash[0]).putLong(hash[1]);
            out.write(frame, 0, OVERHEAD_BYTES + count);
        }
    }
}
