package dev.millrace.embulk.filter;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.core.batch.BytesColumn;
import dev.millrace.core.bytes.ByteOutput;
import dev.millrace.core.runtime.JobContext;
import dev.millrace.core.type.DataType;
import dev.millrace.embulk.plugin.ColumnType;
import dev.millrace.formats.cast.Cast;
import dev.millrace.formats.parse.JsonText;
import dev.millrace.formats.print.ValueStyle;
import dev.millrace.formats.value.BadValue;
import java.util.EnumMap;
import java.util.Map;

/// Applies a [Typecast] to single values within JSON, each by its own type. For one thread.
final class JsonCast {
    private static final byte[] NULL = "null".getBytes(UTF_8);

    private final Typecast typecast;
    private final JobContext context;
    private final Map<ColumnType, Change.Step> steps = new EnumMap<>(ColumnType.class);
    private final BytesColumn value = new BytesColumn();
    private final ByteOutput text = new ByteOutput();

    JsonCast(Typecast typecast, JobContext context) {
        this.typecast = typecast;
        this.context = context;
        value.reset(1);
    }

    /// Converts the value that `out` holds from `start` to its end.
    void replaceFrom(int start, ByteOutput out) {
        byte[] json = out.array();
        int end = out.size();
        ColumnType from = typeOf(json, start, end);
        if (json[start] == 'n' || from == typecast.to() || (from != ColumnType.STRING && isTo(ColumnType.JSON))) {
            return;
        }
        text.clear();
        if (from == ColumnType.STRING) {
            JsonText.unescape(json, start + 1, end - 1, text);
        } else {
            text.write(json, start, end - start);
        }
        out.setSize(start);
        if (isTo(ColumnType.STRING)) {
            out.write(JsonSpans.quoted(new String(text.array(), 0, text.size(), UTF_8))
                    .getBytes(UTF_8));
            return;
        }
        value.setData(text.reserve(0));
        value.ends()[0] = text.size();
        var result = (BytesColumn) steps.computeIfAbsent(from, this::step).apply(value, 1);
        if (result.isNull(0)) {
            out.write(NULL);
        } else {
            out.write(result.data(), result.starts()[0], result.ends()[0] - result.starts()[0]);
        }
    }

    private boolean isTo(ColumnType type) {
        return typecast.to() == type;
    }

    private static ColumnType typeOf(byte[] json, int start, int end) {
        return switch (json[start]) {
            case '"' -> ColumnType.STRING;
            case 't', 'f' -> ColumnType.BOOLEAN;
            case '{', '[', 'n' -> ColumnType.JSON;
            default -> {
                for (int at = start + 1; at < end; at++) {
                    if (json[at] < '0' || json[at] > '9') {
                        yield ColumnType.DOUBLE;
                    }
                }
                yield ColumnType.LONG;
            }
        };
    }

    /// From a value's text to the JSON of its conversion, which refuses NaN.
    private Change.Step step(ColumnType from) {
        DataType to = typecast.to().type();
        Cast converted = Cast.from(DataType.STRING).to(from.type()).to(to);
        Cast spelled = converted.printed(ValueStyle.Numbers.JAVA);
        return typecast.from(from)
                .step(isTo(ColumnType.DOUBLE) ? spelled.to(DataType.JSON) : spelled, context, (_, fault) -> {
                    throw new BadValue("at " + typecast.name() + ", " + fault.problem(), fault.remedy());
                });
    }
}
