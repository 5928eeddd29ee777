package dev.millrace.formats.infer;

/// What one value could be.
enum Kind {
    /// An integer that a Float64 is sure to hold too.
    SMALL_INTEGER,
    INT64,
    /// An integer that only a UInt64 holds.
    UINT64,
    FLOAT,
    /// A number with a fraction that a Float64 would change.
    LONG_DECIMAL,
    /// A number that every numeric type would change, such as `007`, `+49` or an integer of thirty digits.
    FRAGILE_NUMBER,
    BOOL,
    DATE,
    DATE_TIME,
    /// A date and time with digits after the second.
    FINE_DATE_TIME,
    /// A JSON object or array.
    NESTED,
    TEXT,

    // The rest are spellings that ClickHouse takes for text or does not tell apart.

    /// `1.5e3`, which no Decimal is chosen for.
    EXPONENT,
    /// `12E3` or `NaN`: a number among numbers, but by itself a code or a word.
    DOUBTFUL_FLOAT,
    /// `1.5`, which shows what the point is.
    DECIMAL_POINT,
    /// `1.234`
    POINT_OR_THOUSANDS,
    /// `1,234`
    COMMA_OR_THOUSANDS,
    /// `1,5` or `1.234,5`
    DECIMAL_COMMA,
    /// `1,234.5`
    GROUPED_DECIMAL,
    /// `1,234,567`, which may be a list too.
    COMMA_GROUPS,
    /// `1.234.567` or `1 234`, which may be an address or a telephone number too.
    OTHER_GROUPS,
    /// `31/01/2024`
    DAY_FIRST,
    /// `01/31/2024`
    MONTH_FIRST,
    /// `01/02/2024`
    DAY_OR_MONTH_FIRST;

    @SuppressWarnings("EnumOrdinal") // Sets of kinds are never stored.
    final int bit = 1 << ordinal();

    static int bits(Kind... kinds) {
        int bits = 0;
        for (Kind kind : kinds) {
            bits |= kind.bit;
        }
        return bits;
    }
}
