package dev.millrace.formats.json.read;

import dev.millrace.core.error.UsageException;
import dev.millrace.core.format.InputFormat;
import dev.millrace.core.format.InputFormatProvider;
import dev.millrace.core.format.ReadOptions;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

/// Registers `ndjson`, its other name `jsonl`, and ClickHouse's `JSONEachRow`.
public final class NdjsonInputProvider implements InputFormatProvider {
    public NdjsonInputProvider() {}

    @Override
    public List<String> names() {
        return List.of("ndjson", "jsonl", "JSONEachRow");
    }

    @Override
    public InputFormat input(String name, ReadOptions options) {
        boolean dialect = Stream.of(
                        options.header(), options.delimiter(), options.quote(), options.escape(), options.nullText())
                .anyMatch(Objects::nonNull);
        if (dialect || options.skipLines() > 0) {
            throw new UsageException(name
                    + " has no header, delimiter, quote, escape, null text or skipped lines; leave those options out");
        }
        return new NdjsonInput(options.declared(), Set.of(), Map.of());
    }
}
