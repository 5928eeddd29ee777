package dev.millrace.clickhouse.client;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.millrace.core.error.JobException;
import dev.millrace.core.remote.Fault;
import dev.millrace.core.remote.Retrier;
import dev.millrace.core.runtime.Cancellation;
import dev.millrace.core.runtime.Futures;
import dev.millrace.core.runtime.JobContext;
import dev.millrace.core.runtime.Log;
import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.time.Duration;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/// Runs statements on one server. Safe for many threads. Only the methods that take an `action` try again.
public final class Client implements JobContext.Shared, Retrier.Judge {
    private static final int MAX_ANSWER_BYTES = 32 << 20;
    private static final long POLL_MILLIS = 50;
    private static final Pattern HEX_ROWS = Pattern.compile("[0-9A-F\\t\\n]*");

    private final Endpoint endpoint;
    private final Log log;
    private final Cancellation stop;
    private final Retrier retrier;
    private final AtomicBoolean answered;

    Client(Endpoint endpoint, JobContext context) {
        this(endpoint, context.log(), context.cancellation(), new AtomicBoolean(), false);
    }

    private Client(Endpoint endpoint, Log log, Cancellation stop, AtomicBoolean answered, boolean brief) {
        this.endpoint = endpoint;
        this.log = log;
        this.stop = stop;
        this.answered = answered;
        var persistent = new Retrier(endpoint.retries(), this, stop, log);
        this.retrier = brief ? persistent.forCleaningUp() : persistent;
    }

    /// The same client, ended by another signal than the job's cancellation.
    public Client until(Cancellation signal) {
        return new Client(endpoint, log, signal, answered, false);
    }

    /// Works after the job has been cancelled, and gives up soon.
    public Client forCleaningUp() {
        return new Client(endpoint, log, new Cancellation(), answered, true);
    }

    public Retrier retrier() {
        return retrier;
    }

    /// Waits, unless the job is cancelled.
    public void pause(Duration time) {
        stop.sleep(time);
    }

    /// Runs a statement that has no result and is safe to repeat.
    public void execute(String action, Request request) {
        retrier.run(action, () -> {
            executeOnce(request);
            return true;
        });
    }

    /// Runs a statement that has no result. Anything in the answer is an error, whatever its status.
    public void executeOnce(Request request) throws IOException {
        String answer = answer(request);
        if (!answer.isBlank()) {
            throw Refusal.of(HttpURLConnection.HTTP_OK, answer);
        }
    }

    /// A query for [#rows]. Values travel as hexadecimal, so that none can be taken for an error, nor an error for one.
    ///
    /// @param rest the clauses from `FROM` on
    public static Request select(String rest, String... expressions) {
        String items = Stream.of(expressions)
                .map(item -> "hex(toString(" + item + "))")
                .collect(joining(", "));
        return Request.of("SELECT " + items + " " + rest + " FORMAT TabSeparated", Map.of());
    }

    /// Runs a query that [#select] has made, and returns the text of its values.
    public List<List<String>> rows(String action, Request query) {
        return retrier.run(action, () -> {
            String answer = answer(query);
            if (!HEX_ROWS.matcher(answer).matches()) {
                throw Refusal.of(HttpURLConnection.HTTP_OK, answer);
            }
            return answer.lines()
                    .map(line -> Stream.of(line.split("\t", -1))
                            .map(hex -> new String(HexFormat.of().parseHex(hex), UTF_8))
                            .toList())
                    .toList();
        });
    }

    /// As [#rows], for a query whose result is one whole number.
    public long number(String action, Request query) {
        List<List<String>> rows = rows(action, query);
        if (rows.size() != 1) {
            throw new JobException("cannot " + action + ": the server gave no result");
        }
        return Long.parseLong(rows.getFirst().getFirst());
    }

    /// Starts a query whose result is read as it comes. The caller must look for an error within it, and close it.
    public InputStream download(String action, Request query) {
        return retrier.run(action, () -> open(query, false));
    }

    private InputStream open(Request request, boolean buffered) throws IOException {
        log.log(Log.Level.DEBUG, "ClickHouse: " + Fault.tidy(request.sql()));
        InputStream body = Exchange.open(endpoint, request, buffered, stop);
        answered.set(true);
        return body;
    }

    /// A socket has no limit on the time of a write, and heeds an interrupt only on a virtual thread.
    private String answer(Request request) throws IOException {
        var answer = new FutureTask<>(() -> {
            try (InputStream body = open(request, true)) {
                byte[] bytes = body.readNBytes(MAX_ANSWER_BYTES);
                if (bytes.length == MAX_ANSWER_BYTES) {
                    throw Refusal.of(HttpURLConnection.HTTP_OK, "");
                }
                return new String(bytes, UTF_8);
            }
        });
        Thread.ofVirtual().start(answer);
        try {
            return await(answer);
        } finally {
            answer.cancel(true);
        }
    }

    private String await(FutureTask<String> answer) throws IOException {
        long startNanos = System.nanoTime();
        while (true) {
            try {
                return answer.get(POLL_MILLIS, TimeUnit.MILLISECONDS);
            } catch (TimeoutException e) {
                stop.throwIfCancelled();
                if (System.nanoTime() - startNanos > endpoint.patience().toNanos()) {
                    throw new IOException("the server did not answer in time", e);
                }
            } catch (InterruptedException e) {
                throw JobException.interrupted(e);
            } catch (ExecutionException e) {
                if (e.getCause() instanceof IOException failure) {
                    throw failure;
                }
                throw Futures.unchecked(requireNonNullElse(e.getCause(), e));
            }
        }
    }

    @Override
    public Optional<Fault> judge(Exception failure) {
        return switch (failure) {
            case Refusal refusal -> Optional.of(refusal.fault());
            case IOException _ -> {
                Fault fault = Fault.ofTransport(failure, text -> text);
                boolean stranger = fault.kind() == Fault.Kind.PASSING && !hasAnswered();
                yield Optional.of(
                        stranger
                                ? new Fault(
                                        Fault.Kind.UNREACHABLE,
                                        fault.reason() + "; is ClickHouse's HTTP interface at " + endpoint + "?")
                                : fault);
            }
            default -> Optional.empty();
        };
    }

    @Override
    public boolean hasAnswered() {
        return answered.get();
    }
}
