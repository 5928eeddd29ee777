package dev.millrace.core.format;

/// Registers formats that can be written, through `ServiceLoader`.
public interface OutputFormatProvider extends FormatProvider {
    /// @param name one of [#names], spelled as there
    OutputFormat output(String name);
}
