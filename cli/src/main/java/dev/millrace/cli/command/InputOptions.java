package dev.millrace.cli.command;

import dev.millrace.core.error.UsageException;
import dev.millrace.core.format.Codec;
import dev.millrace.core.format.ReadOptions;
import dev.millrace.core.format.Sampling;
import dev.millrace.core.type.Schema;
import dev.millrace.formats.charset.Transcoding;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;

/// The columns and dialect of an input.
final class InputOptions {
    private final Supplier<Optional<String>> schema;
    private final Supplier<Optional<Boolean>> allText;
    private final Supplier<Optional<Boolean>> header;
    private final Supplier<Optional<String>> delimiter;
    private final Supplier<Optional<String>> quote;
    private final Supplier<Optional<String>> escape;
    private final Supplier<Optional<String>> nullText;
    private final Supplier<Optional<Integer>> skipLines;
    private final Supplier<Optional<String>> charset;
    private final Supplier<Optional<DateOrder>> dateOrder;
    private final Supplier<Optional<String>> decimalMark;
    private final Supplier<Optional<Boolean>> inferFromAll;

    /// The two readings of `01/02/2024`.
    private enum DateOrder {
        DMY,
        MDY
    }

    InputOptions(Arguments arguments) {
        schema = arguments.option("--schema COLUMNS", String.class, "Names and types: 'a UInt32, b Nullable(String)'.");
        allText = arguments.flag("--all-text", false, "Read every column as a string, and infer no types.");
        header = arguments.flag("--header", true, "Whether each file starts with the columns' names.");
        delimiter = arguments.option("--delimiter TEXT", String.class, "What separates fields; \\t is a tab.");
        quote = arguments.option("--quote CHAR", String.class, "What encloses a field; '' for nothing.");
        escape = arguments.option("--escape CHAR", String.class, "What escapes a quote inside quotes.");
        nullText = arguments.option("--null TEXT", String.class, "The spelling of null (default: empty, or \\N).");
        skipLines = arguments.option("--skip-lines N", Integer.class, "Lines to drop at the top of each file.");
        charset = arguments.option("--charset NAME", String.class, "The input's encoding (default: UTF-8).");
        dateOrder = arguments.option("--date-order ORDER", DateOrder.class, "dmy or mdy, for dates like 01/02/2024.");
        decimalMark =
                arguments.option("--decimal-mark CHAR", String.class, "A point or a comma, for numbers like 1,234.");
        inferFromAll =
                arguments.flag("--infer-from-all", false, "Infer the columns from all the input, not from samples.");
    }

    boolean anyGiven() {
        return schema.get().isPresent() || describesText();
    }

    boolean describesText() {
        return Stream.of(
                        allText,
                        header,
                        delimiter,
                        quote,
                        escape,
                        nullText,
                        skipLines,
                        charset,
                        dateOrder,
                        decimalMark,
                        inferFromAll)
                .anyMatch(option -> option.get().isPresent());
    }

    boolean infersTypes() {
        return schema.get().isEmpty() && !allText.get().orElse(false);
    }

    boolean infersFromAll() {
        return inferFromAll.get().orElse(false);
    }

    ReadOptions readOptions(Sampling sampling) {
        boolean strings = allText.get().orElse(false);
        if (strings && schema.get().isPresent()) {
            throw new UsageException("give either --schema or --all-text, not both");
        }
        if (decimalMark
                .get()
                .filter(mark -> !mark.equals(".") && !mark.equals(","))
                .isPresent()) {
            throw new UsageException("--decimal-mark is '.' or ','");
        }
        if (skipLines.get().orElse(0) < 0) {
            throw new UsageException("--skip-lines cannot be negative");
        }
        return new ReadOptions(
                schema.get().map(Schema::parse).orElse(null),
                strings,
                header.get().orElse(null),
                delimiter.get().map(text -> text.equals("\\t") ? "\t" : text).orElse(null),
                quote.get().orElse(null),
                escape.get().orElse(null),
                nullText.get().orElse(null),
                skipLines.get().orElse(null),
                dateOrder.get().map(DateOrder.DMY::equals).orElse(null),
                decimalMark.get().map(","::equals).orElse(null),
                sampling);
    }

    /// The codec that turns the input into UTF-8, if it needs one.
    List<Codec> charset() {
        return charset.get().map(Transcoding::forCharset).orElse(List.of());
    }
}
