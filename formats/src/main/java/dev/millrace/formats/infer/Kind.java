package dev.millrace.formats.infer;

/// What one value could be.
enum Kind {
    /// An integer that a Float64 is sure to hold too.
    SMALL_INTEGER,
    INT64,
    /// An integer that only a UInt64 holds.
    UINT64,
    FLOAT,
    /// A number that every numeric type would change, such as `007`, `+49` or one of thirty digits.
    FRAGILE_NUMBER,
    BOOL,
    DATE,
    DATE_TIME,
    /// A date and time with digits after the second.
    FINE_DATE_TIME,
    /// A JSON object or array.
    NESTED,
    TEXT
}
