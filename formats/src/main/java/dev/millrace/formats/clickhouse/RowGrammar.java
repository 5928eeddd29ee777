package dev.millrace.formats.clickhouse;

import java.time.ZoneOffset;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// Reads RowBinary.
///
/// @param declared the columns, or null if the file starts with their names and types
record RowGrammar(@Nullable List<WireColumn> declared) implements Grammar {
    @Override
    public List<WireColumn> header(Unpacking in) {
        if (declared != null) {
            return declared;
        }
        List<String> names = Stream.generate(in::label).limit(in.columnCount()).toList();
        return names.stream()
                .map(name -> {
                    String type = in.label();
                    return new WireColumn(
                            name,
                            WireType.parse(type, ZoneOffset.UTC).orElseThrow(() -> WireColumn.unsupported(name, type)));
                })
                .toList();
    }

    @Override
    public int unit(Unpacking in, List<WireColumn> columns, @Nullable Loading[] into, int firstRow) {
        for (int i = 0; i < into.length; i++) {
            WireType type = columns.get(i).type();
            Loading values = into[i];
            if (type.nullable() && in.isNullAt(in.take(1))) {
                if (values != null) {
                    values.setNull(firstRow);
                }
            } else if (values == null) {
                in.skip(type, 1);
            } else {
                values.read(in, firstRow, firstRow + 1);
            }
        }
        return 1;
    }
}
