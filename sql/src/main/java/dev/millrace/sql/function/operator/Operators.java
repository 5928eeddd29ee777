package dev.millrace.sql.function.operator;

import dev.millrace.sql.function.Library;
import java.util.List;
import java.util.function.Consumer;

/// Defines all functions of this package.
public final class Operators {
    public static final List<Consumer<Library>> GROUPS = List.of(
            Comparisons::define,
            Logic::define,
            Arithmetic::define,
            Membership::define,
            Composites::define,
            TimeArithmetic::define,
            Introspection::define);

    private Operators() {}
}
