package dev.millrace.embulk.output;

import dev.millrace.core.file.Encoding;
import dev.millrace.core.file.FileSink;
import dev.millrace.core.file.WriteMode;
import dev.millrace.core.job.Sink;
import dev.millrace.core.local.StandardStreams;
import dev.millrace.embulk.config.Section;
import dev.millrace.embulk.plugin.OutputPlugin;
import dev.millrace.embulk.plugin.TimestampOptions;
import dev.millrace.embulk.plugin.Upstream;
import dev.millrace.embulk.timestamp.Zones;
import dev.millrace.formats.csv.write.CsvOutput;
import dev.millrace.formats.print.ValueStyle;
import dev.millrace.formats.value.TimestampFormat;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;

/// `out: {type: stdout}`: rows for people to look at, never quoted.
final class StdoutOutput implements OutputPlugin {
    @Override
    public Sink configure(Section options, Upstream rows, int minTasks) {
        ZoneId zone =
                options.find("timezone").map(value -> value.parse(Zones::parse)).orElse(ZoneOffset.UTC);
        Map<String, TimestampFormat> timestamps = TimestampOptions.formats(
                rows.schema(),
                name -> new TimestampOptions(rows.timestampPatterns().get(name), zone, LocalDate.EPOCH).compile());
        TimestampOptions.noteDefaultPrinting(options, "type", rows.schema());
        CsvOutput format = CsvOutput.display(
                options.flag("prints_column_names", false) ? CsvOutput.Header.NAMES : CsvOutput.Header.NONE,
                new ValueStyle(ValueStyle.Numbers.JAVA, timestamps));
        return new FileSink(
                new StandardStreams(),
                NumberedFiles.single(StandardStreams.KEY),
                new Encoding(format, List.of()),
                WriteMode.REPLACE);
    }
}
