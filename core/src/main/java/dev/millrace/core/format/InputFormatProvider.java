package dev.millrace.core.format;

/// Registers formats that can be read, through `ServiceLoader`.
public interface InputFormatProvider extends FormatProvider {
    /// @param name one of [#names], spelled as there
    InputFormat input(String name, ReadOptions options);
}
