package dev.millrace.profile.log;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.time.Instant;

/// How both logs store texts and times.
final class Stored {
    /// Where ClickHouse cuts a logged query too.
    private static final int MAX_CHARS = 100_000;

    private Stored() {}

    static void writeText(String text, DataOutputStream out) throws IOException {
        byte[] bytes = text.substring(0, Math.min(text.length(), MAX_CHARS)).getBytes(UTF_8);
        out.writeInt(bytes.length);
        out.write(bytes);
    }

    static String readText(DataInputStream in) throws IOException {
        return new String(in.readNBytes(in.readInt()), UTF_8);
    }

    static void writeInstant(Instant instant, DataOutputStream out) throws IOException {
        out.writeLong(instant.getEpochSecond());
        out.writeInt(instant.getNano());
    }

    static Instant readInstant(DataInputStream in) throws IOException {
        return Instant.ofEpochSecond(in.readLong(), in.readInt());
    }
}
