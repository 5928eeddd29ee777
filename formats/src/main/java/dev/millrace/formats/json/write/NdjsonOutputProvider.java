package dev.millrace.formats.json.write;

import dev.millrace.core.format.OutputFormat;
import dev.millrace.core.format.OutputFormatProvider;
import dev.millrace.formats.print.ValueStyle;
import java.util.List;
import java.util.Set;

/// Registers `ndjson`, its other name `jsonl`, and ClickHouse's `JSONEachRow`.
public final class NdjsonOutputProvider implements OutputFormatProvider {
    private static final String CLICKHOUSE = "JSONEachRow";

    @Override
    public List<String> names() {
        return List.of("ndjson", "jsonl", CLICKHOUSE);
    }

    @Override
    public OutputFormat output(String name) {
        boolean clickHouse = name.equals(CLICKHOUSE);
        return new NdjsonOutput("\n", Set.of(), clickHouse, clickHouse ? ValueStyle.CLICKHOUSE : ValueStyle.STANDARD);
    }
}
