package dev.millrace.google.bigquery.rows;

import dev.millrace.core.batch.BytesColumn;
import dev.millrace.core.format.OutputFormat;
import dev.millrace.core.type.Schema;

/// Writes the one column of a batch, which holds JSON without line breaks, as the lines of a file.
record WholeLines() implements OutputFormat {
    @Override
    public Formatter newFormatter(Schema schema) {
        return (batch, out) -> {
            var lines = (BytesColumn) batch.column(0);
            for (int row = 0; row < batch.rows(); row++) {
                out.write(lines.data(), lines.starts()[row], lines.ends()[row] - lines.starts()[row]);
                out.write((byte) '\n');
            }
        };
    }
}
