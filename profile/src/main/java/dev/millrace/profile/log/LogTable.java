package dev.millrace.profile.log;

import static dev.millrace.profile.log.LogColumn.array;
import static dev.millrace.profile.log.LogColumn.count;
import static dev.millrace.profile.log.LogColumn.date;
import static dev.millrace.profile.log.LogColumn.enum8;
import static dev.millrace.profile.log.LogColumn.label;
import static dev.millrace.profile.log.LogColumn.micros;
import static dev.millrace.profile.log.LogColumn.seconds;
import static dev.millrace.profile.log.LogColumn.string;

import dev.millrace.core.type.Schema;
import dev.millrace.profile.Frame;
import dev.millrace.profile.Json;
import dev.millrace.profile.log.TraceFormat.Trace;
import java.nio.file.Path;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.function.Function;

/// A log as a table, with ClickHouse's names and types.
///
/// @param files lists the log's files in the directory of all logs
/// @param rows reads one of them
record LogTable<R>(
        String name, Function<Path, List<Path>> files, Function<Path, List<R>> rows, List<LogColumn<R>> columns) {
    private static final String FINISHED = "QueryFinish";
    private static final String FAILED = "ExceptionWhileProcessing";

    static LogTable<QueryEntry> queries() {
        Function<QueryEntry, Instant> end = entry -> entry.start().plus(entry.duration());
        return new LogTable<>(
                "system.query_log",
                logs -> new QueryFiles(logs, QueryFiles.SEGMENT_BYTES).list(),
                QueryFiles::read,
                List.of(
                        enum8(
                                "type",
                                1,
                                List.of("QueryStart", FINISHED, "ExceptionBeforeStart", FAILED),
                                entry -> entry.exception().isEmpty() ? FINISHED : FAILED),
                        date("event_date", end),
                        seconds("event_time", end),
                        micros("event_time_microseconds", end),
                        seconds("query_start_time", QueryEntry::start),
                        micros("query_start_time_microseconds", QueryEntry::start),
                        count("query_duration_ms", entry -> entry.duration().toMillis()),
                        count("read_rows", QueryEntry::readRows),
                        count("read_bytes", QueryEntry::readBytes),
                        count("written_rows", QueryEntry::writtenRows),
                        count("written_bytes", QueryEntry::writtenBytes),
                        string("query", QueryEntry::query),
                        label("query_kind", QueryEntry::kind),
                        string("exception", QueryEntry::exception),
                        string("query_id", QueryEntry::queryId)));
    }

    static LogTable<Trace> traces() {
        return new LogTable<>(
                "system.trace_log",
                logs -> new TraceFiles(logs, TraceFiles.MAX_BYTES).list(),
                TraceFormat::readTraces,
                List.of(
                        date("event_date", Trace::time),
                        seconds("event_time", Trace::time),
                        micros("event_time_microseconds", Trace::time),
                        count("timestamp_ns", trace -> ChronoUnit.NANOS.between(Instant.EPOCH, trace.time())),
                        enum8("trace_type", 0, List.of("Real", "CPU"), _ -> "CPU"),
                        count("thread_id", trace -> trace.thread().id()),
                        label("thread_name", trace -> trace.thread().name()),
                        string("query_id", Trace::queryId),
                        array("trace", "UInt64", trace -> Json.array(trace.stack(), Frame::address)),
                        array("symbols", "LowCardinality(String)", trace -> strings(trace, Frame::symbol)),
                        array("lines", "LowCardinality(String)", trace -> strings(trace, Frame::line))));
    }

    LogTable<R> project(List<Integer> indexes) {
        return new LogTable<>(
                name, files, rows, indexes.stream().map(columns::get).toList());
    }

    Schema schema() {
        return new Schema(columns.stream().map(LogColumn::field).toList());
    }

    private static String strings(Trace trace, Function<Frame, String> text) {
        return Json.array(trace.stack(), frame -> Json.string(text.apply(frame)));
    }
}
