package dev.millrace.formats.pretty;

import dev.millrace.core.type.DataType;
import dev.millrace.core.type.Schema;
import java.util.Arrays;
import java.util.List;

/// Draws rows as a table. Columns only ever widen: a block that fits continues the table, and one that does not starts
/// another.
final class TableDrawing implements Drawing {
    /// A wider value juts out of its column, so that it does not pad all the others.
    private static final int MAX_PADDED_WIDTH = 250;

    private final Display display;
    private final List<String> names;
    private final List<Boolean> rightAligned;
    private int[] widths;
    private int marginWidth;
    private boolean open;

    TableDrawing(Display display, List<String> names, Schema schema) {
        this.display = display;
        this.names = names;
        this.rightAligned =
                schema.fields().stream().map(field -> alignsRight(field.type())).toList();
        this.widths = names.stream().mapToInt(TerminalText::width).toArray();
    }

    private static boolean alignsRight(DataType type) {
        return switch (type) {
            case DataType.Int _,
                    DataType.Floating _,
                    DataType.Decimal _,
                    DataType.Date _,
                    DataType.DateTime _,
                    DataType.Time _ -> true;
            default -> false;
        };
    }

    @Override
    public void draw(List<List<String>> rows, long firstNumber, StringBuilder out) {
        int[] needed = widthsFor(rows);
        int margin = label(firstNumber + rows.size() - 1).length();
        if (margin != marginWidth || !Arrays.equals(needed, widths)) {
            finish(out);
            widths = needed;
            marginWidth = margin;
        }
        long number = firstNumber;
        for (List<String> row : rows) {
            if (!open) {
                drawHead(out);
            } else if (display.shape() == Display.Shape.GRID) {
                drawRule("├─┼┤", out);
            }
            open = true;
            drawRow(label(number++), row, "│", out);
        }
    }

    @Override
    public void finish(StringBuilder out) {
        if (open) {
            drawRule("└─┴┘", out);
        }
        open = false;
    }

    private int[] widthsFor(List<List<String>> rows) {
        int[] needed = widths.clone();
        for (List<String> row : rows) {
            for (int column = 0; column < needed.length; column++) {
                int width = row.get(column)
                        .lines()
                        .mapToInt(TerminalText::width)
                        .max()
                        .orElse(0);
                needed[column] = Math.max(needed[column], Math.min(width, MAX_PADDED_WIDTH));
            }
        }
        return needed;
    }

    private String label(long number) {
        return display.rowNumbers() ? number + ". " : "";
    }

    private void drawHead(StringBuilder out) {
        if (display.shape() == Display.Shape.GRID) {
            drawRule("┏━┳┓", out);
            drawRow("", names, "┃", out);
            drawRule("┡━╇┩", out);
            return;
        }
        out.repeat(" ", marginWidth);
        for (int column = 0; column < widths.length; column++) {
            out.append(column == 0 ? "┌─" : "┬─")
                    .append(padded(names.get(column), column, "─"))
                    .append('─');
        }
        out.append("┐\n");
    }

    /// @param strokes the left end, the line, a crossing and the right end
    private void drawRule(String strokes, StringBuilder out) {
        out.repeat(" ", marginWidth);
        for (int column = 0; column < widths.length; column++) {
            out.append(strokes.charAt(column == 0 ? 0 : 2)).repeat(strokes.charAt(1), widths[column] + 2);
        }
        out.append(strokes.charAt(3)).append('\n');
    }

    private void drawRow(String label, List<String> row, String bar, StringBuilder out) {
        List<String[]> cells = row.stream().map(text -> text.split("\n", -1)).toList();
        int height = cells.stream().mapToInt(lines -> lines.length).max().orElseThrow();
        for (int line = 0; line < height; line++) {
            String margin = line == 0 ? label : "";
            out.repeat(" ", marginWidth - margin.length()).append(margin);
            for (int column = 0; column < widths.length; column++) {
                String[] lines = cells.get(column);
                out.append(bar)
                        .append(line > 0 && line < lines.length ? '↳' : ' ')
                        .append(padded(line < lines.length ? lines[line] : "", column, " "))
                        .append(line < lines.length - 1 ? '↴' : ' ');
            }
            out.append(bar).append('\n');
        }
    }

    private String padded(String text, int column, String filler) {
        String padding = filler.repeat(Math.max(0, widths[column] - TerminalText.width(text)));
        return rightAligned.get(column) ? padding + text : text + padding;
    }
}
