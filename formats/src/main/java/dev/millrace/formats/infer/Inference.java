package dev.millrace.formats.infer;

import dev.millrace.core.format.InputFormat;
import dev.millrace.core.type.Schema;
import java.io.Serializable;

/// How the columns of one family of formats are found.
interface Inference extends Serializable {
    Schema infer(InputFormat.Head head);

    /// The format that declares no columns.
    InputFormat input();

    /// The format that reads what [#infer] returned.
    InputFormat reading(Schema schema);
}
