package dev.millrace.core.reject;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.core.bytes.ByteOutput;
import dev.millrace.core.error.BadRecordException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Spells rejects as JSON, one to a line. An object's header goes with its first reject only.
final class RejectLines {
    /// How much of a file tells whether it holds such lines.
    static final int SIGNATURE_BYTES = 16 << 10;

    private final ByteOutput out = new ByteOutput();
    private @Nullable String lastObject;

    static boolean isStart(String text) {
        return text.matches(
                "(?s)\\{\"object\":\".*\",\"offset\":\\w+,\"line\":\\w+,\"column\":\\d+,\"column_name\":.*");
    }

    /// Valid until the next call.
    ByteBuffer of(List<Reject> rejects) {
        out.clear();
        rejects.forEach(this::line);
        return ByteBuffer.wrap(out.array(), 0, out.size());
    }

    @Nullable
    String lastObject() {
        return lastObject;
    }

    /// Goes on after a line for this object, or at the start.
    void restart(@Nullable String object) {
        lastObject = object;
    }

    private void line(Reject reject) {
        RawRow raw = reject.raw();
        BadRecordException.Position position = reject.fault().position();
        plain("{\"object\":");
        string(raw.object().getBytes(UTF_8));
        plain(",\"offset\":" + (raw.offset() < 0 ? "null" : raw.offset()));
        plain(",\"line\":" + (raw.line() == 0 ? "null" : raw.line()));
        plain(",\"column\":" + position.column());
        plain(",\"column_name\":");
        String name = position.columnName();
        if (name == null) {
            plain("null");
        } else {
            string(name.getBytes(UTF_8));
        }
        plain(",\"reason\":");
        string(reject.fault().reason().getBytes(UTF_8));
        if (raw.header().length > 0 && !raw.object().equals(lastObject)) {
            bytes("header", raw.header());
        }
        lastObject = raw.object();
        bytes("raw", raw.bytes());
        plain("}\n");
    }

    /// JSON has no way to spell bytes that are not UTF-8.
    private void bytes(String key, byte[] value) {
        boolean text = Arrays.equals(value, new String(value, UTF_8).getBytes(UTF_8));
        plain(",\"" + key + (text ? "\":" : "_base64\":"));
        string(text ? value : Base64.getEncoder().encode(value));
    }

    private void string(byte[] text) {
        out.write((byte) '"');
        for (byte next : text) {
            switch (next) {
                case '"' -> plain("\\\"");
                case '\\' -> plain("\\\\");
                case '\n' -> plain("\\n");
                case '\r' -> plain("\\r");
                case '\t' -> plain("\\t");
                default -> {
                    if (next >= 0 && next < ' ') {
                        plain("\\u00" + HexFormat.of().toHexDigits(next));
                    } else {
                        out.write(next);
                    }
                }
            }
        }
        out.write((byte) '"');
    }

    private void plain(String text) {
        out.write(text.getBytes(UTF_8));
    }
}
