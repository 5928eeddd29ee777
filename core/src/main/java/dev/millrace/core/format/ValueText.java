package dev.millrace.core.format;

import dev.millrace.core.batch.BytesColumn;
import dev.millrace.core.batch.Column;
import dev.millrace.core.type.DataType;
import java.util.ServiceLoader;
import java.util.function.BiFunction;

/// Turns columns into ClickHouse's text of their values and back, for values that stand in the names of files. The
/// module that has the parsers and printers registers it through `ServiceLoader`.
public interface ValueText {
    static ValueText load() {
        return ServiceLoader.load(ValueText.class).findFirst().orElseThrow();
    }

    /// Makes a printer for one thread.
    Printer printer(DataType type);

    /// Reads the first `rows` texts exactly. Null stays null.
    ///
    /// @param refusal makes what is thrown for a row, given words such as "is not a date"
    Column parse(BytesColumn texts, int rows, DataType type, BiFunction<Integer, String, RuntimeException> refusal);

    /// Prints the values of one type.
    interface Printer {
        /// The result is valid until the next call. Null stays null.
        BytesColumn print(Column column, int rows);
    }
}
