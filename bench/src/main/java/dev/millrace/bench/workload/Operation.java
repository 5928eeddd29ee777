package dev.millrace.bench.workload;

/// What a tool does with its input.
public sealed interface Operation {
    /// Converts every value and keeps none. A peer takes the maximum of each column, since it may skip the parsing
    /// for a mere count.
    record Scan() implements Operation {}

    /// Query 1.1 of the Star Schema Benchmark: a filter and a sum on four columns of lineorder.
    record SumRevenue() implements Operation {}

    /// Writes every row to one file or object.
    record Rewrite(Output output, Place place) implements Operation {}
}
