package dev.millrace.embulk.input;

import dev.millrace.embulk.plugin.ColumnType;

/// What a generated column holds.
enum RandomValues {
    /// 0 to 9999.
    INTEGER(ColumnType.LONG),
    /// The row's number within its task.
    PRIMARY_KEY(ColumnType.LONG),
    /// From 0 up to 10000.
    FLOAT(ColumnType.DOUBLE),
    /// 32 bytes in URL-safe Base64.
    STRING(ColumnType.STRING),
    /// A microsecond between 1970 and the start of the job.
    DATE(ColumnType.TIMESTAMP),
    BOOLEAN(ColumnType.BOOLEAN);

    private final ColumnType type;

    RandomValues(ColumnType type) {
        this.type = type;
    }

    ColumnType type() {
        return type;
    }
}
