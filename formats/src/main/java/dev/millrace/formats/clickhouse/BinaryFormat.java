package dev.millrace.formats.clickhouse;

import dev.millrace.core.format.InputFormat;
import dev.millrace.core.format.OutputFormat;
import dev.millrace.core.type.Schema;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// ClickHouse's binary formats.
public enum BinaryFormat {
    NATIVE,
    ROW_BINARY,
    /// `RowBinaryWithNamesAndTypes`.
    TYPED_ROW_BINARY;

    /// @param declared null takes the columns of the first file
    /// @param skipUnknown whether a file may have columns that are not declared
    public InputFormat input(@Nullable Schema declared, boolean skipUnknown) {
        return new BinaryInput(this, declared, skipUnknown, Map.of());
    }

    public OutputFormat output() {
        return this == NATIVE ? new NativeOutput(null) : new RowBinaryOutput(this == TYPED_ROW_BINARY);
    }
}
