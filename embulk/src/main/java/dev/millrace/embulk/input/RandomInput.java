package dev.millrace.embulk.input;

import dev.millrace.core.type.Field;
import dev.millrace.core.type.Schema;
import dev.millrace.embulk.config.Section;
import dev.millrace.embulk.plugin.InputPlugin;
import dev.millrace.embulk.plugin.Upstream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/// `in: {type: random}`.
final class RandomInput implements InputPlugin {
    private static final int MAX_TASKS = 100_000;

    private static final Map<String, RandomValues> TYPES = Map.of(
            "integer", RandomValues.INTEGER,
            "int", RandomValues.INTEGER,
            "long", RandomValues.INTEGER,
            "primary_key", RandomValues.PRIMARY_KEY,
            "float", RandomValues.FLOAT,
            "double", RandomValues.FLOAT,
            "string", RandomValues.STRING,
            "date", RandomValues.DATE,
            "boolean", RandomValues.BOOLEAN);

    @Override
    public Configured configure(Section options, boolean recorded) {
        Section columns = options.require("schema").section();
        List<Field> fields = new ArrayList<>();
        List<RandomValues> values = new ArrayList<>();
        columns.entries().forEach((name, type) -> {
            values.add(type.choice(TYPES));
            if (values.getLast() == RandomValues.BOOLEAN) {
                type.differs("fails at the first row", "gives random values");
            }
            fields.add(values.getLast().type().field(name));
        });
        Schema schema = columns.check(() -> new Schema(fields));
        int tasks = options.find("threads")
                .map(value -> value.integer(1, MAX_TASKS))
                .orElse(1);
        long rows = options.find("rows")
                .map(value -> value.number(0, Long.MAX_VALUE / tasks))
                .orElse(5000L);
        return new Configured(
                new RandomSource(schema, List.copyOf(values), tasks, rows), new Upstream(schema, Map.of(), 0));
    }
}
