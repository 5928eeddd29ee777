package dev.millrace.formats.guess;

import dev.millrace.core.error.UsageException;
import dev.millrace.core.format.InputFormat;
import dev.millrace.core.format.InputFormatProvider;
import dev.millrace.core.format.ReadOptions;
import dev.millrace.formats.csv.read.CsvInput;
import dev.millrace.formats.csv.read.StatedCsv;
import dev.millrace.formats.infer.InferredInput;
import dev.millrace.formats.json.read.NdjsonInputProvider;
import java.util.List;
import java.util.stream.Stream;

/// Registers the text formats, under our names and ClickHouse's, with the settings of the command line.
public final class GuessingProvider implements InputFormatProvider {
    private final NdjsonInputProvider json = new NdjsonInputProvider();

    public GuessingProvider() {}

    @Override
    public List<String> names() {
        return Stream.concat(StatedCsv.names().stream(), json.names().stream()).toList();
    }

    @Override
    public InputFormat input(String name, ReadOptions options) {
        if (json.names().contains(name)) {
            InputFormat declared = json.input(name, options);
            return options.schema() == null ? new JsonGuess(options) : declared;
        }
        var guess = new CsvGuess(name, options);
        CsvInput named = guess.named();
        if (options.schema() == null && named.layout().header() == CsvInput.Header.NAMES_AND_TYPES) {
            if (options.allText()) {
                throw new UsageException(name + " states its types, so --all-text does not apply");
            }
            return InferredInput.of(named);
        }
        boolean settled = options.schema() != null
                && !guess.leavesDialectOpen()
                && options.dayFirst() == null
                && options.decimalComma() == null;
        return settled ? named : guess;
    }
}
