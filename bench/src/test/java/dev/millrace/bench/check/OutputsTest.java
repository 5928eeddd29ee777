package dev.millrace.bench.check;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.bench.host.RunFailure;
import dev.millrace.bench.input.Dataset;
import dev.millrace.bench.input.Input;
import dev.millrace.bench.input.InputCache;
import dev.millrace.bench.shape.Column;
import dev.millrace.bench.testbed.Address;
import dev.millrace.bench.workload.Output;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class OutputsTest {
    @TempDir
    Path directory;

    /// An input is its own correct rewrite, so this also holds the generators to an independent reader.
    @ParameterizedTest
    @EnumSource(names = {"LINEORDER", "DOUBLES", "TIMESTAMPS", "NULLS", "TEXT", "WIDE"})
    void acceptsTheGeneratedValues(Input input) throws IOException, RunFailure {
        check(input, UnaryOperator.identity());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            LINEORDER  | (?m)^1,1,.*\\n           | ''          | the number of rows written
            LINEORDER  | ^1,1,                    | 1,257,      | the checksum of LO_LINENUMBER
            LINEORDER  | "MAIL"                   | 'MAIL '     | the checksum of LO_SHIPMODE
            LINEORDER  | ^1,                      | one,        | cannot be read back
            DOUBLES    | ^(0\\.\\d{12})\\d+       | $1          | the checksum of fraction
            TIMESTAMPS | -03:00                   | Z           | the checksum of observed
            NULLS      | (?m)^,                   | 0,          | the number of values in c1
            """)
    void findsOneChange(Input input, String pattern, String replacement, String complaint) {
        assertThatThrownBy(() -> check(input, csv -> csv.replaceFirst(pattern, replacement)))
                .isInstanceOf(RunFailure.class)
                .hasMessageContaining(complaint);
    }

    private void check(Input input, UnaryOperator<String> change) throws IOException, RunFailure {
        Dataset dataset = new InputCache(directory, 0.0001).get(input);
        String header = input.shape().columns().stream().map(Column::name).collect(Collectors.joining(",", "", "\n"));
        String rows = Files.readString(dataset.directory().resolve(input.pattern()));
        Path output = Files.writeString(directory.resolve("output.csv"), header + change.apply(rows));
        Outputs.check(new Address.Local(output), Output.CSV, dataset);
    }
}
