package dev.millrace.formats.pretty;

import java.util.List;

/// Draws each row as a numbered list of names and values.
final class RecordDrawing implements Drawing {
    private final List<String> labels;

    RecordDrawing(List<String> names) {
        int widest = names.stream().mapToInt(TerminalText::width).max().orElseThrow();
        this.labels = names.stream()
                .map(name -> name + ": " + " ".repeat(widest - TerminalText.width(name)))
                .toList();
    }

    @Override
    public void draw(List<List<String>> rows, long firstNumber, StringBuilder out) {
        long number = firstNumber;
        for (List<String> row : rows) {
            String title = "Row " + number + ":";
            out.append(number++ > 1 ? "\n" : "")
                    .append(title)
                    .append('\n')
                    .repeat("─", title.length())
                    .append('\n');
            for (int column = 0; column < row.size(); column++) {
                out.append(labels.get(column)).append(row.get(column)).append('\n');
            }
        }
    }
}
