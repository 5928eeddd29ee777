package dev.millrace.formats.cast;

import dev.millrace.core.batch.BytesColumn;
import dev.millrace.core.batch.Column;
import dev.millrace.core.bytes.ByteOutput;
import dev.millrace.formats.print.Respelling;

/// The step that turns values into bytes.
final class Spelling implements Cast.Step {
    private final BytesColumn spans = new BytesColumn();
    private final ByteOutput text = new ByteOutput();
    private final Filling filling;

    Spelling(Respelling.Speller speller) {
        this.filling = new Filling(spans, (from, _, row) -> {
            spans.starts()[row] = text.size();
            speller.spell(from, row, text);
            spans.ends()[row] = text.size();
        });
    }

    @Override
    public Column apply(Column column, int rows, Cast.Failures failures) {
        text.clear();
        Column spelled = filling.apply(column, rows, failures);
        spans.setData(text.reserve(0));
        return spelled;
    }
}
