package dev.millrace.formats.cast;

import dev.millrace.core.batch.BytesColumn;
import dev.millrace.core.batch.Column;
import dev.millrace.core.error.JobException;
import dev.millrace.core.format.ValueText;
import dev.millrace.core.type.DataType;
import dev.millrace.formats.print.Spellers;
import dev.millrace.formats.print.ValueStyle;
import java.util.function.BiFunction;

/// Gives the names of files the same spelling of values as their content has.
public final class ClickHouseText implements ValueText {
    @Override
    public Printer printer(DataType type) {
        Cast text = Cast.isText(type)
                ? Cast.from(type)
                : Cast.from(type).spelled(DataType.STRING, Spellers.of(type, ValueStyle.Numbers.CLICKHOUSE));
        return (column, rows) -> (BytesColumn) text.apply(column, rows, (_, fault) -> {
            throw new JobException("a partition's value " + fault.problem());
        });
    }

    @Override
    public Column parse(
            BytesColumn texts, int rows, DataType type, BiFunction<Integer, String, RuntimeException> refusal) {
        return Cast.from(DataType.STRING).to(type).apply(texts, rows, (row, fault) -> {
            throw refusal.apply(row, fault.problem());
        });
    }
}
