package dev.millrace.formats.guess;

import dev.millrace.core.batch.Batch;
import dev.millrace.core.batch.BytesColumn;
import dev.millrace.core.error.JobException;
import dev.millrace.core.format.ChunkParser;
import dev.millrace.core.format.InputFormat;
import dev.millrace.core.format.InputObjects;
import dev.millrace.core.format.ReadOptions;
import dev.millrace.core.runtime.JobContext;
import dev.millrace.core.type.DataType;
import dev.millrace.core.type.Field;
import dev.millrace.core.type.Schema;
import dev.millrace.formats.infer.ColumnEvidence;
import dev.millrace.formats.infer.InferredColumn;
import dev.millrace.formats.infer.Typing;
import dev.millrace.formats.json.read.JsonMembers;
import dev.millrace.formats.json.read.NdjsonInput;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.ObjLongConsumer;
import java.util.function.Supplier;

/// JSON objects whose keys and types are left open.
record JsonGuess(ReadOptions stated) implements InputFormat {
    private static final Schema WHOLE_OBJECTS = new Schema(List.of(new Field("object", DataType.STRING, true)));

    @Override
    public InputFormat settle(InputObjects objects) {
        var samples = new Samples(objects, stated.sampling(), true);
        List<Samples.Sampled> some = samples.ofSome();
        if (some.isEmpty()) {
            throw GuessedInput.empty();
        }
        var keys = new Keys();
        for (Samples.Sampled sampled : some) {
            keys.members.visitAll(sampled.head().bytes(), false);
            sampled.probes().forEach(probe -> keys.members.visitAll(probe.bytes(), true));
        }
        samples.surprises().forEach(surprise -> keys.members.visitAll(surprise.bytes(), true));
        boolean everything = samples.canReread() && (stated.sampling().everything() || keys.seen.isEmpty());
        if (everything) {
            objects.survey(reading(WHOLE_OBJECTS, NdjsonInput.Keys.UNREAD), WHOLE_OBJECTS, Keys::new).stream()
                    .flatMap(worker -> worker.seen.entrySet().stream())
                    .sorted(Comparator.comparingLong(entry -> entry.getValue().sequence))
                    .forEach(entry -> keys.of(entry.getKey()).addAll(entry.getValue().evidence));
        }
        if (keys.seen.isEmpty()) {
            return unsettled(); // It says what is wrong with the first object.
        }
        var typing = new Typing(stated, List.of(), "");
        List<InferredColumn> columns = keys.seen.keySet().stream()
                .map(key -> stated.allText() ? InferredColumn.text(key) : typing.column(key, keys.of(key)))
                .toList();
        var findings = new Findings(null, columns, Set.of());
        findings.log(objects.context().log());
        return new GuessedInput(
                reading(findings.schema(), NdjsonInput.Keys.EXACT),
                findings,
                !samples.cover(some) && !everything,
                List.of(),
                stated.sampling().repeatable() && samples.canReread());
    }

    private static NdjsonInput reading(Schema schema, NdjsonInput.Keys keys) {
        return new NdjsonInput(schema, Set.of(), Map.of(), keys == NdjsonInput.Keys.EXACT, keys, Map.of());
    }

    private static NdjsonInput unsettled() {
        return new NdjsonInput(null, Set.of(), Map.of());
    }

    @Override
    public Schema schema(Supplier<Head> head) {
        return unsettled().schema(head);
    }

    @Override
    public Supplier<ChunkParser> open(Schema schema, JobContext context) {
        return unsettled().open(schema, context);
    }

    /// @param sequence that of the batch in which the key was first met
    private record Key(long sequence, ColumnEvidence evidence) {}

    /// The keys in the order of their first appearance.
    private static final class Keys implements ObjLongConsumer<Batch> {
        private final Map<String, Key> seen = new LinkedHashMap<>();
        private final JsonMembers members =
                new JsonMembers((key, data, start, end) -> of(key).addJson(data, start, end));
        private long sequence;

        ColumnEvidence of(String name) {
            Key key = seen.get(name);
            if (key == null) {
                if (seen.size() == Schema.MAX_COLUMNS) {
                    throw new JobException("the objects have more than " + Schema.MAX_COLUMNS
                            + " different keys, which is the limit on columns");
                }
                key = new Key(sequence, new ColumnEvidence());
                seen.put(name, key);
            }
            return key.evidence;
        }

        @Override
        public void accept(Batch batch, long number) {
            sequence = number;
            var objects = (BytesColumn) batch.column(0);
            for (int row = 0; row < batch.rows(); row++) {
                members.visitOne(objects.data(), objects.starts()[row]);
            }
        }
    }
}
