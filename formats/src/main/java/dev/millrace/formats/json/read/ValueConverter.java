package dev.millrace.formats.json.read;

import dev.millrace.core.batch.Batch;
import dev.millrace.core.bytes.ByteOutput;
import dev.millrace.core.bytes.Words;
import dev.millrace.core.error.Messages;
import dev.millrace.core.type.DataType;
import dev.millrace.core.type.Schema;
import dev.millrace.formats.parse.DefaultValues;
import dev.millrace.formats.parse.JsonText;
import dev.millrace.formats.parse.Spans;
import dev.millrace.formats.parse.ValueParser;
import dev.millrace.formats.value.BadValue;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;

/// Fills a batch from the values that scanners have listed, column by column.
final class ValueConverter {
    private final Batch batch;
    private final List<Integer> columns;
    private final ValueParser[] parsers;
    private final boolean inferred;

    /// The first refusal of each row of the batch that has any.
    private final SortedMap<Integer, Flaw> refusals = new TreeMap<>();

    private boolean skips;
    private int firstRow;
    private int rawEnd;

    /// @param columns the indexes of those to fill
    ValueConverter(Schema schema, List<Integer> columns, NdjsonInput input) {
        this.batch = new Batch(schema);
        this.columns = columns;
        this.inferred = input.inferred();
        this.parsers = new ValueParser[schema.size()];
        Arrays.setAll(parsers, index -> {
            DataType type = schema.field(index).type();
            // The scanner has checked the syntax of JSON, which leaves only its encoding.
            DataType read = type instanceof DataType.Json ? DataType.STRING : type;
            return input.inferred()
                    ? ValueParser.ofInferred(read, batch.column(index))
                    : ValueParser.of(
                            read, input.timestamps().get(schema.field(index).name()), batch.column(index));
        });
    }

    Batch batch() {
        return batch;
    }

    /// Converts two runs that follow each other in the input. Values that differ from their text are appended to the
    /// buffer, each after the position of that text.
    ///
    /// @param front lies after `body` in the buffer
    /// @param goOn whether a column is converted further after a refusal
    /// @return the first refusal of each row that has any, valid until the next call
    SortedMap<Integer, Flaw> convert(ObjectScanner front, ObjectScanner body, ByteOutput buffer, boolean goOn) {
        rawEnd = buffer.size();
        skips = goOn;
        refusals.clear();
        respell(front, buffer, 0);
        respell(body, buffer, front.rows);
        batch.reset(front.rows + body.rows);
        for (ValueParser parser : parsers) {
            parser.begin(buffer.array());
        }
        fill(front, buffer.array(), 0);
        fill(body, buffer.array(), front.rows);
        return refusals;
    }

    private void respell(ObjectScanner run, ByteOutput buffer, int from) {
        firstRow = from;
        for (Member member : run.members.declared) {
            for (int i = 0; i < member.respelledCount; i++) {
                int index = member.respelled[i];
                try {
                    respell(member, index, buffer);
                } catch (BadValue reason) {
                    refuse(member, index, buffer.array(), reason);
                }
            }
        }
    }

    private static void respell(Member member, int index, ByteOutput buffer) {
        byte[] data = buffer.reserve(Integer.BYTES);
        Words.putInt(data, buffer.size(), member.starts[index]);
        int start = buffer.size() + Integer.BYTES;
        buffer.setSize(start);
        if (member.use == Member.Use.JSON) {
            JsonText.compact(data, member.starts[index], member.ends[index], buffer);
        } else {
            JsonText.unescape(data, member.starts[index], member.ends[index], buffer);
        }
        if (member.use == Member.Use.BASE64) {
            decodeBase64(buffer, start);
        }
        member.starts[index] = start;
        member.ends[index] = buffer.size();
    }

    private static void decodeBase64(ByteOutput buffer, int start) {
        try {
            byte[] decoded = Base64.getDecoder().decode(Arrays.copyOfRange(buffer.array(), start, buffer.size()));
            buffer.setSize(start);
            buffer.write(decoded);
        } catch (IllegalArgumentException _) {
            throw new BadValue("is not Base64", "declare it as String");
        }
    }

    private void fill(ObjectScanner run, byte[] data, int from) {
        firstRow = from;
        for (int column : columns) {
            Member member = run.members.declared.get(column);
            if (member.count < run.rows && !batch.schema().field(column).nullable()) {
                fillWithDefaults(column, member, data, firstRow, run.rows);
            } else {
                fillWithNulls(column, member, data, firstRow, run.rows);
            }
        }
    }

    private void fillWithNulls(int column, Member member, byte[] data, int from, int rows) {
        ValueParser parser = parsers[column];
        var spans = new Spans(data, member.starts, member.ends, -from, 1);
        int to = from + member.count;
        for (int row = parser.parseUsual(spans, from, to); row < to; row = parser.parseUsual(spans, row + 1, to)) {
            if (!parse(parser, member, row - from, data, row)) {
                return;
            }
        }
        if (member.count < rows) {
            for (int index = 0; index < member.count; index++) {
                member.rows[index] += from;
            }
            batch.column(column).spread(from, from + rows, member.rows, member.count);
        }
    }

    private void fillWithDefaults(int column, Member member, byte[] data, int from, int rows) {
        for (int row = from; row < from + rows; row++) {
            DefaultValues.store(batch.column(column), row);
        }
        for (int index = 0; index < member.count; index++) {
            if (!parse(parsers[column], member, index, data, from + member.rows[index])) {
                return;
            }
        }
    }

    private boolean parse(ValueParser parser, Member member, int index, byte[] data, int row) {
        try {
            if (member.starts[index] == member.ends[index] && !parser.takesTextAsItIs()) {
                throw new BadValue("is empty", "write null for no value, or declare it as String");
            }
            parser.parse(data, member.starts[index], member.ends[index], row);
            return true;
        } catch (BadValue reason) {
            refuse(member, index, data, reason);
            return skips;
        }
    }

    private void refuse(Member member, int index, byte[] data, BadValue reason) {
        int start = member.starts[index];
        int position = start > rawEnd ? Words.getInt(data, start - Integer.BYTES) : start;
        var flaw = new Flaw(
                position,
                member,
                Messages.quote(data, start, member.ends[index]) + " " + reason.problem(),
                reason.remedy());
        // A value that does not fit an inferred type is a fault of the type, not of the row.
        if (inferred && member.use == Member.Use.PARSED) {
            flaw.misfit();
        }
        refusals.merge(
                firstRow + member.rows[index], flaw, (known, other) -> other.position < known.position ? other : known);
    }
}
