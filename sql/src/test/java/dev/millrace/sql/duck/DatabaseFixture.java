package dev.millrace.sql.duck;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.core.engine.Engine;
import dev.millrace.core.engine.Receipt;
import dev.millrace.core.job.Job;
import dev.millrace.core.job.NullSink;
import dev.millrace.core.job.Source;
import dev.millrace.core.runtime.Cancellation;
import dev.millrace.core.runtime.Futures;
import dev.millrace.core.runtime.JobContext;
import dev.millrace.core.runtime.Log;
import dev.millrace.core.runtime.Resources;
import dev.millrace.core.type.Schema;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;

/// A fresh database for each test, with more threads than most machines give it, so that races show.
abstract class DatabaseFixture {
    static final Resources RESOURCES = Resources.defaults().withThreads(4);

    final Database database = Database.open(null);
    final JobContext context = new JobContext(RESOURCES, Log.NONE);

    @AfterEach
    void close() {
        database.close();
        context.close();
    }

    List<Object> row(String sql) {
        List<List<Object>> rows = database.rows(sql, context);
        assertThat(rows).hasSize(1);
        return rows.getFirst();
    }

    Source query(String sql, String schema, boolean keepOrder) {
        return database.query(sql, Schema.parse(schema), List.of(), keepOrder);
    }

    Receipt discard(Source source) {
        return Engine.run(new Job(source, List.of(), new NullSink()), context);
    }

    /// Waits until interrupted, like a read from a silent pipe.
    static void hang() {
        Futures.await(new CompletableFuture<Boolean>());
    }

    static void pause(int millis) {
        new Cancellation().sleep(Duration.ofMillis(millis));
    }
}
