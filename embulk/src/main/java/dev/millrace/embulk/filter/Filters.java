package dev.millrace.embulk.filter;

import dev.millrace.embulk.plugin.FilterPlugin;
import dev.millrace.embulk.plugin.Registry;
import java.util.Map;

/// The supported filters.
public final class Filters {
    public static final Registry<FilterPlugin> PLUGINS = new Registry<>(
            "filter",
            Map.of(
                    "column",
                    () -> new ColumnFilter(),
                    "remove_columns",
                    () -> new RemoveColumnsFilter(),
                    "rename",
                    () -> new RenameFilter(),
                    "row",
                    () -> new RowFilter(),
                    "sql",
                    () -> new SqlFilter(),
                    "speedometer",
                    () -> new SpeedometerFilter(),
                    "typecast",
                    () -> new TypecastFilter()));

    private Filters() {}
}
