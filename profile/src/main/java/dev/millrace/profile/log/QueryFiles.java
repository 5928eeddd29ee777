package dev.millrace.profile.log;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import java.util.zip.CRC32;

/// The query log: numbered segments, of which the last takes new entries and the first is dropped. No lock is needed.
///
/// An entry is a line of Base64 that ends in a checksum. It also starts with a line break, so an entry that was cut
/// short by a kill cannot spoil the next. The directory's name gives the version of this format.
final class QueryFiles {
    static final long SEGMENT_BYTES = 1 << 20;
    static final int SEGMENTS = 16;
    private static final int NAME_DIGITS = 12;

    private final LogDirectory directory;
    private final long segmentBytes;

    QueryFiles(Path logs, long segmentBytes) {
        this.directory = new LogDirectory(logs.resolve("query_log.v1"));
        this.segmentBytes = segmentBytes;
    }

    /// Oldest first.
    List<Path> list() {
        List<Path> segments = new ArrayList<>();
        for (Path file : directory.list()) {
            if (number(file) >= 0) {
                segments.add(file);
            }
        }
        return segments;
    }

    void append(QueryEntry entry) throws IOException {
        List<Path> segments = list();
        Path last = segments.isEmpty() ? segment(0) : segments.getLast();
        if (LogDirectory.size(last) >= segmentBytes) {
            last = segment(number(last) + 1);
        }
        directory.append(last, encode(entry));
        for (Path old : segments) {
            if (number(old) <= number(last) - SEGMENTS) {
                Files.deleteIfExists(old);
            }
        }
    }

    /// The whole entries of a segment.
    static List<QueryEntry> read(Path segment) {
        return new String(LogDirectory.read(segment), ISO_8859_1)
                .lines()
                .flatMap(line -> decode(line).stream())
                .toList();
    }

    private Path segment(long number) {
        String digits = Long.toString(number);
        return directory
                .path()
                .resolve("0".repeat(NAME_DIGITS - digits.length()).concat(digits));
    }

    /// Negative for a file that is no segment.
    private static long number(Path file) {
        String name = String.valueOf(file.getFileName());
        try {
            return name.length() == NAME_DIGITS ? Long.parseLong(name) : -1;
        } catch (NumberFormatException _) {
            return -1;
        }
    }

    private static byte[] encode(QueryEntry entry) throws IOException {
        var bytes = new ByteArrayOutputStream();
        var out = new DataOutputStream(bytes);
        Stored.writeText(entry.queryId(), out);
        Stored.writeText(entry.query(), out);
        Stored.writeText(entry.kind(), out);
        Stored.writeInstant(entry.start(), out);
        out.writeLong(entry.duration().toNanos());
        out.writeLong(entry.readRows());
        out.writeLong(entry.readBytes());
        out.writeLong(entry.writtenRows());
        out.writeLong(entry.writtenBytes());
        Stored.writeText(entry.exception(), out);
        out.writeInt(checksum(bytes.toByteArray(), bytes.size()));
        return "\n"
                .concat(Base64.getEncoder().encodeToString(bytes.toByteArray()))
                .getBytes(ISO_8859_1);
    }

    private static Optional<QueryEntry> decode(String line) {
        try {
            byte[] bytes = Base64.getDecoder().decode(line);
            int length = bytes.length - Integer.BYTES;
            if (length <= 0 || ByteBuffer.wrap(bytes).getInt(length) != checksum(bytes, length)) {
                return Optional.empty();
            }
            var in = new DataInputStream(new ByteArrayInputStream(bytes));
            return Optional.of(new QueryEntry(
                    Stored.readText(in),
                    Stored.readText(in),
                    Stored.readText(in),
                    Stored.readInstant(in),
                    Duration.ofNanos(in.readLong()),
                    in.readLong(),
                    in.readLong(),
                    in.readLong(),
                    in.readLong(),
                    Stored.readText(in)));
        } catch (IllegalArgumentException | IOException _) {
            return Optional.empty();
        }
    }

    private static int checksum(byte[] bytes, int length) {
        var crc = new CRC32();
        crc.update(bytes, 0, length);
        return (int) crc.getValue();
    }
}
