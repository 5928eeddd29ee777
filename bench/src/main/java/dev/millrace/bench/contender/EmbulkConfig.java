package dev.millrace.bench.contender;

import dev.millrace.bench.shape.ColumnType;
import dev.millrace.bench.testbed.Address;
import dev.millrace.bench.testbed.Trial;
import java.util.stream.Collectors;

/// A trial as an Embulk config: from one local file, to nowhere or to a local CSV file.
public final class EmbulkConfig {
    private EmbulkConfig() {}

    public static String of(Trial trial) {
        String columns = trial.shape().columns().stream()
                .map(column -> "{name: %s, %s}".formatted(column.name(), type(column.type())))
                .collect(Collectors.joining(", "));
        return """
                exec: {min_output_tasks: 1}
                in:
                  type: file
                  path_prefix: %s
                  parser: {type: csv, newline: LF, escape: '"', skip_header_lines: %d, columns: [%s]}
                out: %s
                """.formatted(
                        quote(trial.source()),
                        trial.hasHeader() ? 1 : 0,
                        columns,
                        trial.destination().map(EmbulkConfig::csvFile).orElse("{type: 'null'}"));
    }

    private static String csvFile(Trial.Destination destination) {
        return "{type: file, path_prefix: " + quote(destination.address())
                + ", sequence_format: '', file_ext: '', formatter: {type: csv, default_timestamp_format: '%Y-%m-%d'}}";
    }

    private static String type(ColumnType type) {
        return switch (type) {
            case UINT8, UINT32, INT64 -> "type: long";
            case FLOAT64 -> "type: double";
            case LABEL, TEXT -> "type: string";
            case DATE -> "type: timestamp, format: '%Y-%m-%d'";
            case SECONDS, MILLIS, MICROS, ZONED -> throw new IllegalArgumentException("no Embulk format for " + type);
        };
    }

    private static String quote(Address address) {
        return "'" + address.location().replace("'", "''") + "'";
    }
}
