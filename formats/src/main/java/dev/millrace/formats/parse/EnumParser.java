package dev.millrace.formats.parse;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.core.batch.BytesColumn;
import dev.millrace.core.bytes.ByteOutput;
import dev.millrace.core.type.DataType;
import dev.millrace.formats.value.BadValue;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.Map;

/// Reads a member of an Enum by its name or, failing that, by its number.
final class EnumParser extends ValueParser {
    private record Member(int start, int end) {}

    private final DataType.Enumeration type;
    private final BytesColumn column;
    private final ByteOutput names = new ByteOutput();
    private final Map<ByteBuffer, Member> bySpelling = new HashMap<>();
    private ByteBuffer probe = ByteBuffer.allocate(0);

    EnumParser(DataType.Enumeration type, BytesColumn column) {
        this.type = type;
        this.column = column;
        type.members().forEach((name, number) -> {
            byte[] bytes = name.getBytes(UTF_8);
            var member = new Member(names.size(), names.size() + bytes.length);
            names.write(bytes);
            bySpelling.put(ByteBuffer.wrap(bytes), member);
            bySpelling.putIfAbsent(ByteBuffer.wrap(number.toString().getBytes(UTF_8)), member);
        });
    }

    @Override
    public void begin(byte[] data) {
        column.setData(names.array());
        probe = ByteBuffer.wrap(data);
    }

    @Override
    public boolean takesTextAsItIs() {
        return true;
    }

    @Override
    public void parse(byte[] data, int start, int end, int row) {
        Member member = bySpelling.get(probe.limit(end).position(start));
        if (member == null) {
            throw new BadValue("is not in " + type, "add it to the Enum");
        }
        column.starts()[row] = member.start;
        column.ends()[row] = member.end;
    }
}
