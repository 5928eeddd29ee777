package dev.millrace.testkit.google.schema;

import java.time.DateTimeException;
import java.time.LocalDateTime;

/// How rows are divided into partitions, which are known by the text of their decorators.
public sealed interface Partitioning {
    String NULL = "__NULL__";
    String UNPARTITIONED = "__UNPARTITIONED__";

    /// The column that decides, in lower case. It is empty if none does.
    String field();

    /// The partition of a canonical value of the column, or of the time of ingestion.
    String partitionOf(Object value);

    boolean isPartition(String decorator);

    record None() implements Partitioning {
        @Override
        public String field() {
            return "";
        }

        @Override
        public String partitionOf(Object value) {
            return "";
        }

        @Override
        public boolean isPartition(String decorator) {
            return false;
        }
    }

    /// The `unit` is DAY, HOUR, MONTH or YEAR.
    record ByTime(String unit, String field) implements Partitioning {
        private int digits() {
            return switch (unit) {
                case "YEAR" -> 4;
                case "MONTH" -> 6;
                case "DAY" -> 8;
                default -> 10;
            };
        }

        @Override
        public String partitionOf(Object value) {
            String text = value.toString();
            if (text.compareTo("1960") < 0 || text.compareTo("2160") >= 0) {
                return UNPARTITIONED;
            }
            String day = text.substring(0, 4) + text.substring(5, 7) + text.substring(8, 10);
            return unit.equals("HOUR") ? day + text.substring(11, 13) : day.substring(0, digits());
        }

        @Override
        public boolean isPartition(String decorator) {
            if (decorator.length() != digits() || !decorator.matches("\\d+")) {
                return decorator.equals(NULL) || decorator.equals(UNPARTITIONED);
            }
            String hour = decorator + "0000010100".substring(digits());
            try {
                LocalDateTime start = LocalDateTime.parse(hour.replaceAll("(....)(..)(..)(..)", "$1-$2-$3T$4:00"));
                return partitionOf(start).equals(decorator);
            } catch (DateTimeException _) {
                return false;
            }
        }
    }

    record ByRange(String field, long start, long end, long interval) implements Partitioning {
        @Override
        public String partitionOf(Object value) {
            long number = (Long) value;
            return number < start || number >= end
                    ? UNPARTITIONED
                    : Long.toString(number - Long.remainderUnsigned(number - start, interval));
        }

        @Override
        public boolean isPartition(String decorator) {
            return decorator.matches("-?\\d{1,18}")
                    ? partitionOf(Long.parseLong(decorator)).equals(decorator)
                    : decorator.equals(NULL) || decorator.equals(UNPARTITIONED);
        }
    }
}
