package dev.millrace.core.state;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.zip.CRC32C;

/// The format of a state file: a line with its version, and then a line for each entry.
///
/// ```
/// millrace resume state 1
/// <CRC-32C of the rest, in hex> <name> <JSON>
/// ```
///
/// A last line without a line break is one whose writing was cut short, and does not count.
final class StateLines {
    private static final String TITLE = "millrace resume state ";
    static final int VERSION = 1;
    private static final int CRC_DIGITS = 8;

    /// @param line as it is stored
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    record Entry(String name, Saved value, byte[] line) {}

    private StateLines() {}

    static byte[] header() {
        return (TITLE + VERSION + "\n").getBytes(UTF_8);
    }

    /// @param name holds no brace and no line break
    static Entry entry(String name, Record value) {
        Saved saved = Saved.of(value);
        byte[] json = RecordJson.write(saved);
        byte[] start = (" ".repeat(CRC_DIGITS + 1) + name + " ").getBytes(UTF_8);
        byte[] line = ByteBuffer.allocate(start.length + json.length + 1)
                .put(start)
                .put(json)
                .put((byte) '\n')
                .array();
        System.arraycopy(checksum(line).getBytes(UTF_8), 0, line, 0, CRC_DIGITS);
        return new Entry(name, saved, line);
    }

    private static String checksum(byte[] line) {
        var crc = new CRC32C();
        crc.update(line, CRC_DIGITS, line.length - CRC_DIGITS);
        return HexFormat.of().toHexDigits((int) crc.getValue());
    }

    /// An empty stream has no entries. Anything but a state is refused, since the file will be overwritten.
    static List<Entry> read(InputStream in) throws IOException {
        String title = new String(in.readNBytes(TITLE.length()), UTF_8);
        if (title.isEmpty()) {
            return List.of();
        }
        if (!title.equals(TITLE)) {
            throw new IOException("it holds something other than a state of millrace");
        }
        byte[] rest = in.readAllBytes();
        int start = after('\n', rest, 0);
        if (!new String(rest, 0, start, UTF_8).equals(VERSION + "\n")) {
            throw new IOException("it is not of version " + VERSION + "; use the release that wrote it");
        }
        List<Entry> entries = new ArrayList<>();
        for (int end = after('\n', rest, start); end > 0; start = end, end = after('\n', rest, start)) {
            entries.add(parse(Arrays.copyOfRange(rest, start, end), entries.size() + 2));
        }
        return List.copyOf(entries);
    }

    private static Entry parse(byte[] line, int number) throws IOException {
        int json = after('{', line, 0) - 1;
        if (json < CRC_DIGITS + 2 || !checksum(line).equals(new String(line, 0, CRC_DIGITS, UTF_8))) {
            throw new IOException("line " + number + " is damaged");
        }
        String name = new String(line, CRC_DIGITS, json - CRC_DIGITS, UTF_8).strip();
        return new Entry(name, RecordJson.read(Arrays.copyOfRange(line, json, line.length)), line);
    }

    /// Zero if there is no such byte.
    private static int after(char wanted, byte[] bytes, int from) {
        for (int i = from; i < bytes.length; i++) {
            if (bytes[i] == wanted) {
                return i + 1;
            }
        }
        return 0;
    }
}
