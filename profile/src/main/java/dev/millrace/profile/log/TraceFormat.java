package dev.millrace.profile.log;

import dev.millrace.profile.Frame;
import dev.millrace.profile.Profile;
import dev.millrace.profile.Sample;
import dev.millrace.profile.SampleTable;
import java.io.BufferedOutputStream;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;

/// One statement's samples, in gzip: the frames, the stacks, the threads, the query's id and start, and the samples.
/// A file that has gone or fails its checksum reads as empty.
final class TraceFormat {
    /// A row of the trace log.
    record Trace(String queryId, Instant time, Sample.Origin thread, List<Frame> stack) {}

    private interface Reader<T> {
        T read(DataInputStream in) throws IOException;
    }

    private interface Writer<T> {
        void write(T item) throws IOException;
    }

    private TraceFormat() {}

    /// Leaves out the threads of the JVM and the profiler, which work for no one statement.
    static byte[] encode(String queryId, Profile profile) throws IOException {
        SampleTable table = SampleTable.of(profile.samples().stream()
                .filter(sample -> !sample.thread().overhead())
                .toList());
        var bytes = new ByteArrayOutputStream();
        try (var out = new DataOutputStream(new BufferedOutputStream(new GZIPOutputStream(bytes)))) {
            writeList(table.frames(), out, frame -> {
                Stored.writeText(frame.symbol(), out);
                Stored.writeText(frame.line(), out);
                out.writeBoolean(frame.nativeCode());
            });
            writeList(table.stacks(), out, stack -> writeList(stack, out, out::writeInt));
            writeList(table.threads(), out, thread -> {
                out.writeLong(thread.id());
                Stored.writeText(thread.name(), out);
            });
            Stored.writeText(queryId, out);
            Stored.writeInstant(profile.start(), out);
            writeList(table.rows(), out, row -> {
                out.writeLong(row.nanos());
                out.writeInt(row.thread());
                out.writeInt(row.stack());
            });
        }
        return bytes.toByteArray();
    }

    static List<Frame> readFrames(Path file) {
        return read(file, TraceFormat::frames);
    }

    static List<Trace> readTraces(Path file) {
        return read(file, in -> {
            List<Frame> frames = frames(in);
            List<List<Frame>> stacks = readList(in, _ -> readList(in, _ -> frames.get(in.readInt())));
            List<Sample.Origin> threads =
                    readList(in, _ -> new Sample.Origin(in.readLong(), Stored.readText(in), false));
            String queryId = Stored.readText(in);
            Instant start = Stored.readInstant(in);
            return readList(
                    in,
                    _ -> new Trace(
                            queryId,
                            start.plusNanos(in.readLong()),
                            threads.get(in.readInt()),
                            stacks.get(in.readInt())));
        });
    }

    private static List<Frame> frames(DataInputStream in) throws IOException {
        return readList(in, _ -> new Frame(Stored.readText(in), Stored.readText(in), in.readBoolean()));
    }

    private static <T> List<T> read(Path file, Reader<List<T>> reader) {
        try (var gzip = new GZIPInputStream(new ByteArrayInputStream(LogDirectory.read(file)))) {
            return reader.read(new DataInputStream(new ByteArrayInputStream(gzip.readAllBytes())));
        } catch (IOException _) {
            return List.of();
        }
    }

    private static <T> void writeList(List<T> items, DataOutputStream out, Writer<T> writer) throws IOException {
        out.writeInt(items.size());
        for (T item : items) {
            writer.write(item);
        }
    }

    private static <T> List<T> readList(DataInputStream in, Reader<T> reader) throws IOException {
        List<T> items = new ArrayList<>();
        for (int left = in.readInt(); left > 0; left--) {
            items.add(reader.read(in));
        }
        return items;
    }
}
