package dev.millrace.core.format;

import java.util.List;

/// A family of formats. Making a provider must load no library.
public interface FormatProvider {
    /// The names that users may give. One in lower case is also a file extension. An exact match wins over one in
    /// another letter case, which lets `csv` differ from ClickHouse's `CSV`.
    List<String> names();
}
