package dev.millrace.embulk.filter;

import dev.millrace.core.job.Transform;
import dev.millrace.embulk.config.Section;
import dev.millrace.embulk.plugin.FilterPlugin;
import dev.millrace.embulk.plugin.Upstream;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/// `filters: [{type: remove_columns}]`.
final class RemoveColumnsFilter implements FilterPlugin {
    @Override
    public Transform configure(Section options, Upstream rows) {
        boolean removes = options.find("remove").isPresent();
        if (removes == options.find("keep").isPresent()) {
            throw options.error("give either 'remove' or 'keep'");
        }
        boolean lenient = options.flag("accept_unmatched_columns", false);
        Set<Integer> named = options.list(removes ? "remove" : "keep").stream()
                .filter(name -> !lenient || rows.schema().names().contains(name.text()))
                .map(name -> Reshaping.indexOf(name, rows.schema()))
                .collect(Collectors.toSet());
        List<Reshaping.Output> columns = Reshaping.unchanged(rows.schema());
        columns.removeIf(column -> named.contains(column.source()) == removes);
        return Reshaping.of(options, columns);
    }
}
