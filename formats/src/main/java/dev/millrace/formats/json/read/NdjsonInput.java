package dev.millrace.formats.json.read;

import dev.millrace.core.bytes.Words;
import dev.millrace.core.format.ChunkParser;
import dev.millrace.core.format.InputFormat;
import dev.millrace.core.runtime.JobContext;
import dev.millrace.core.type.DataType;
import dev.millrace.core.type.Field;
import dev.millrace.core.type.Schema;
import dev.millrace.formats.scan.Seams;
import dev.millrace.formats.value.TimestampFormat;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// JSON objects as an input format: one to a line, or spanning lines, sharing one, or within one array.
///
/// @param declared the columns; null makes a nullable string of each key at the start of the input
/// @param allowed what is read rather than refused
/// @param remedies how the user would allow each of the others, for error messages
/// @param inferred whether the types are guesses, which may not change a value
/// @param timestamps the format of each column of instants that has its own
public record NdjsonInput(
        @Nullable Schema declared,
        Set<Leniency> allowed,
        Map<Leniency, String> remedies,
        boolean inferred,
        Keys keys,
        Map<String, TimestampFormat> timestamps)
        implements InputFormat {
    /// The ways in which an object may depart from the columns.
    public enum Leniency {
        /// A key that is no column's name is dropped.
        UNKNOWN_KEYS,
        /// A null is zero or the empty string in a column that cannot be null.
        NULL_AS_DEFAULT,
        /// So is a missing key.
        MISSING_AS_DEFAULT
    }

    /// How keys find their columns.
    public enum Keys {
        /// By their exact name, or else in any letter case.
        ANY_CASE,
        EXACT,
        /// They do not: the one column takes each object whole. Unless it is of JSON, the object may hold a NaN.
        UNREAD
    }

    public NdjsonInput {
        timestamps = Map.copyOf(timestamps);
        allowed = Set.copyOf(allowed);
        remedies = Map.copyOf(remedies);
    }

    public NdjsonInput(@Nullable Schema declared, Set<Leniency> allowed, Map<Leniency, String> remedies) {
        this(declared, allowed, remedies, false);
    }

    public NdjsonInput(
            @Nullable Schema declared, Set<Leniency> allowed, Map<Leniency, String> remedies, boolean inferred) {
        this(declared, allowed, remedies, inferred, Keys.ANY_CASE, Map.of());
    }

    @Override
    public Schema schema(Supplier<Head> head) {
        return declared == null ? textColumns(head.get()) : declared;
    }

    @Override
    public boolean mayOmitColumns() {
        return true;
    }

    @Override
    public Supplier<ChunkParser> open(Schema schema, JobContext context) {
        return open(schema, IntStream.range(0, schema.size()).boxed().toList(), context);
    }

    @Override
    public Supplier<ChunkParser> open(Schema schema, List<Integer> columns, JobContext context) {
        var seams = new Seams<>(Seam::new);
        return () -> new NdjsonParser(this, schema, columns, seams, context.meter());
    }

    private static Schema textColumns(Head head) {
        var members = new Members(new NdjsonInput(null, Set.of(Leniency.UNKNOWN_KEYS), Map.of()), List.of(), List.of());
        var scanner = new ObjectScanner(members);
        byte[] data = Arrays.copyOf(head.bytes(), head.bytes().length + 1 + Words.PADDING);
        scanner.skips = true;
        scanner.reset(0);
        scanner.scan(data, head.bytes().length, new Seam(), head.whole());
        if (members.unknownKeys().isEmpty()) {
            List<Places.Gap> gaps = scanner.places.gaps;
            Flaw flaw = gaps.isEmpty() ? scanner.flaw() : gaps.getFirst().flaw();
            throw flaw == null
                    ? Seams.noRecordIn(head, "complete object that has a key")
                    : flaw.in(head.object(), data, 0, 1);
        }
        return new Schema(members.unknownKeys().stream()
                .map(key -> new Field(key, DataType.STRING, true))
                .toList());
    }
}
