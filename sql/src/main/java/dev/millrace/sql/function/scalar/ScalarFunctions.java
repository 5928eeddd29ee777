package dev.millrace.sql.function.scalar;

import dev.millrace.sql.function.Library;
import java.util.List;
import java.util.function.Consumer;

/// The groups of scalar functions, the most used first.
public final class ScalarFunctions {
    public static final List<Consumer<Library>> GROUPS = List.of(
            NullFunctions::define,
            ConversionFunctions::define,
            DateFunctions::define,
            StringFunctions::define,
            PatternFunctions::define,
            RoundingFunctions::define,
            PeriodFunctions::define,
            DateArithmetic::define,
            SearchFunctions::define,
            MathFunctions::define,
            ArrayFunctions::define,
            LambdaFunctions::define,
            JsonFunctions::define,
            EncodingFunctions::define);

    private ScalarFunctions() {}
}
