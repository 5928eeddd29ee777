package dev.millrace.bench.result;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/// A Markdown table that also lines up in a terminal.
public final class MarkdownTable {
    private final List<String> headings;
    private final int firstFigure;
    private final int lastFigure;
    private final List<List<String>> rows = new ArrayList<>();

    /// The columns from `firstFigure` to `lastFigure` are set flush right.
    public MarkdownTable(List<String> headings, String firstFigure, String lastFigure) {
        this.headings = headings;
        this.firstFigure = headings.indexOf(firstFigure);
        this.lastFigure = headings.indexOf(lastFigure);
        rows.add(headings);
    }

    /// Cells that are missing at the end stay empty.
    public void add(List<String> cells) {
        List<String> row = new ArrayList<>(cells);
        row.addAll(Collections.nCopies(headings.size() - cells.size(), ""));
        rows.add(row);
    }

    public String layOut() {
        var pattern = new StringBuilder("|");
        var rule = new StringBuilder("|");
        for (int i = 0; i < headings.size(); i++) {
            int column = i;
            int width = rows.stream()
                    .mapToInt(row -> row.get(column).length())
                    .max()
                    .orElseThrow();
            boolean figure = i >= firstFigure && i <= lastFigure;
            pattern.append(figure ? " %" : " %-").append(width).append("s |");
            rule.append(' ').repeat('-', width - 1).append(figure ? ": |" : "- |");
        }
        List<String> lines = new ArrayList<>();
        rows.forEach(row -> lines.add(pattern.toString().formatted(row.toArray())));
        lines.add(1, rule.toString());
        return String.join("\n", lines) + "\n";
    }
}
