package dev.millrace.formats.clickhouse;

import dev.millrace.core.error.UsageException;
import dev.millrace.core.format.InputFormat;
import dev.millrace.core.format.InputFormatProvider;
import dev.millrace.core.format.OutputFormat;
import dev.millrace.core.format.OutputFormatProvider;
import dev.millrace.core.format.ReadOptions;
import java.util.List;

/// Registers `native`, `RowBinary` and `RowBinaryWithNamesAndTypes`.
public final class BinaryProvider implements InputFormatProvider, OutputFormatProvider {
    private static final List<String> NAMES = List.of("native", "RowBinary", "RowBinaryWithNamesAndTypes");

    @Override
    public List<String> names() {
        return NAMES;
    }

    @Override
    public InputFormat input(String name, ReadOptions options) {
        if (options.allText() || options.hasDialect()) {
            throw new UsageException(name + " is not text, so of the options for reading only --schema applies");
        }
        return format(name).input(options.schema(), options.schema() != null);
    }

    @Override
    public OutputFormat output(String name) {
        return format(name).output();
    }

    private static BinaryFormat format(String name) {
        return switch (name) {
            case "native" -> BinaryFormat.NATIVE;
            case "RowBinary" -> BinaryFormat.ROW_BINARY;
            default -> BinaryFormat.TYPED_ROW_BINARY;
        };
    }
}
