package dev.millrace.formats.json.read;

import dev.millrace.core.format.InputFormat;
import dev.millrace.core.format.InputFormatProvider;
import dev.millrace.core.format.ReadOptions;
import java.util.List;
import java.util.Map;
import java.util.Set;

/// Registers `ndjson`, its other names `jsonl` and `json`, and ClickHouse's `JSONEachRow`.
public final class NdjsonInputProvider implements InputFormatProvider {
    public NdjsonInputProvider() {}

    @Override
    public List<String> names() {
        return List.of("ndjson", "jsonl", "json", "JSONEachRow");
    }

    @Override
    public InputFormat input(String name, ReadOptions options) {
        options.refuseDialect(name);
        return new NdjsonInput(options.schema(), Set.of(), Map.of());
    }
}
