package dev.millrace.embulk.format;

import dev.millrace.core.type.Schema;
import dev.millrace.embulk.config.Section;
import dev.millrace.embulk.plugin.TimestampOptions;
import dev.millrace.formats.csv.write.CsvOutput;
import dev.millrace.formats.csv.write.CsvOutput.Quoting;
import dev.millrace.formats.print.ValueStyle;
import java.util.Map;

/// `formatter: {type: csv}`.
final class CsvFormatter implements FormatterPlugin {
    private static final Map<String, Quoting> POLICIES =
            Map.of("MINIMAL", Quoting.MINIMAL, "ALL", Quoting.ALL, "NONE", Quoting.NONE);

    @Override
    public Configured configure(Section options, Schema schema) {
        Quoting quoting = options.find("quote_policy")
                .map(value -> value.choice(POLICIES))
                .orElse(Quoting.MINIMAL);
        String delimiter = Characters.orDefault(options, "delimiter", ",");
        String quote = Characters.orDefault(options, "quote", "\"");
        String escape = Characters.orDefault(options, "escape", quoting == Quoting.NONE ? "\\" : quote);
        String nullText = options.text("null_string", "");
        String newline = options.choice("newline", Newline.CRLF).text();
        String newlineInField = options.find("newline_in_field")
                .map(value -> value.choice(Newline.class).text())
                .orElse(null);
        options.defaultDiffers("newline_in_field", "turns line breaks within values into LF", "keeps them");
        if (quoting == Quoting.NONE) {
            options.differs(
                    "quote_policy",
                    "writes a value that spells null_string as if it were null",
                    "fails at such a value");
        }
        if (!escape.equals(quote)) {
            options.differs("escape", "never escapes the escape itself", "escapes it, so that the file reads back");
        }
        if (options.find("default_timestamp_format").isEmpty()) {
            TimestampOptions.noteDefaultPrinting(options, "default_timestamp_format", schema);
        }
        CsvOutput.Header header = options.flag("header_line", true) ? CsvOutput.Header.NAMES : CsvOutput.Header.NONE;
        var values = new ValueStyle(ValueStyle.Numbers.JAVA, TimestampOptions.printingFormats(options, schema));
        return new Configured(
                options.check(() -> new CsvOutput(
                        delimiter, quoting, quote, escape, nullText, newline, newlineInField, header, values)),
                Charsets.forWriting(options, "charset"));
    }
}
