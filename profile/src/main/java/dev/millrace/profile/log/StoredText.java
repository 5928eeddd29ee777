package dev.millrace.profile.log;

import java.io.IOException;

import static java.nio.charset.StandardCharsets.UTF_8;
import java.io.DataInputStream;
import java.io.DataOutputStream;

/// A string in a log: its length and its UTF-8.
final class StoredText {
    /// Where ClickHouse cuts a logged query too.
    static final int MAX_CHARS = 100_000;

    private StoredText() {}

    static void write(String text, DataOutputStream out) throws IOException {
        byte[] bytes = text.substring(0, Math.min(text.length(), MAX_CHARS)).getBytes(UTF_8);
        out.writeInt(bytes.length);
        out.write(bytes);
    }

    static String read(DataInputStream in) throws IOException {
        return new String(in.readNBytes(in.readInt()), UTF_8);
    }
}
