package dev.millrace.embulk.bigquery;

import dev.millrace.embulk.config.Section;
import dev.millrace.embulk.config.Value;
import dev.millrace.google.bigquery.settings.Layout;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/// Reads the partitioning, clustering and description that the `bigquery` output gives a new table.
final class LayoutOptions {
    private LayoutOptions() {}

    static Layout read(Section options) {
        Optional<Layout.Partitioning> byTime = options.find("time_partitioning").map(value -> byTime(value.section()));
        Optional<Layout.Partitioning> byRange =
                options.find("range_partitioning").map(value -> byRange(value.section()));
        if (byTime.isPresent() && byRange.isPresent()) {
            throw options.error("a table has either time_partitioning or range_partitioning");
        }
        if (byTime.isPresent() || byRange.isPresent()) {
            options.differs(
                    byTime.isPresent() ? "time_partitioning" : "range_partitioning",
                    "fails after the load if the table is partitioned otherwise",
                    "keeps the table's partitioning, with a warning");
        }
        List<String> clustering =
                options
                        .find("clustering")
                        .map(value -> value.section().require("fields").list())
                        .orElse(List.of())
                        .stream()
                        .map(Value::text)
                        .toList();
        return new Layout(
                byTime.or(() -> byRange).orElse(null),
                clustering,
                options.find("description").map(Value::text).orElse(null));
    }

    private static Layout.Partitioning byTime(Section options) {
        options.find("require_partition_filter").ifPresent(value -> value.warn("has no effect; set it on the table"));
        return new Layout.ByTime(
                options.require("type").choice(Layout.Unit.class),
                options.find("field").map(Value::text).orElse(null),
                options.find("expiration_ms")
                        .map(value -> Duration.ofMillis(value.number(1, Long.MAX_VALUE)))
                        .orElse(null));
    }

    private static Layout.Partitioning byRange(Section options) {
        Section range = options.require("range").section();
        long start = range.require("start").number(Long.MIN_VALUE, Long.MAX_VALUE - 1);
        return new Layout.ByRange(
                options.require("field").text(),
                start,
                range.require("end").number(start + 1, Long.MAX_VALUE),
                range.require("interval").number(1, Long.MAX_VALUE));
    }
}
