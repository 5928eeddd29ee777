package dev.millrace.embulk.filter;

import dev.millrace.core.job.Transform;
import dev.millrace.embulk.config.Section;
import dev.millrace.embulk.plugin.FilterPlugin;
import dev.millrace.embulk.plugin.TimestampOptions;
import dev.millrace.embulk.plugin.Upstream;
import java.time.Duration;

/// `filters: [{type: speedometer}]`.
final class SpeedometerFilter implements FilterPlugin {
    @Override
    public Transform configure(Section options, Upstream rows) {
        long delimiters =
                (rows.schema().size() - 1L) * options.text("delimiter", ",").length();
        return new Speedometer(
                options.text("label", ""),
                Duration.ofSeconds(options.integer("log_interval_seconds", 10, 0)),
                options.number("speed_limit", 0, 0),
                Duration.ofMillis(options.integer("max_sleep_millisec", 1000, 1)),
                delimiters + options.integer("record_padding_size", 1, 0),
                TimestampOptions.printingFormats(options, rows.schema()));
    }
}
