package dev.millrace.embulk.output;

import dev.millrace.clickhouse.ClickHouseSink;
import dev.millrace.clickhouse.client.Endpoint;
import dev.millrace.clickhouse.table.TableName;
import dev.millrace.core.file.WriteMode;
import dev.millrace.core.job.Input;
import dev.millrace.core.job.Leftovers;
import dev.millrace.core.job.NullSink;
import dev.millrace.core.job.ResumableSink;
import dev.millrace.core.job.Sink;
import dev.millrace.core.job.WritePlan;
import dev.millrace.core.remote.Retries;
import dev.millrace.core.runtime.JobContext;
import dev.millrace.core.runtime.Secret;
import dev.millrace.core.type.Schema;
import dev.millrace.embulk.config.Section;
import dev.millrace.embulk.config.Value;
import dev.millrace.embulk.plugin.OutputPlugin;
import dev.millrace.embulk.plugin.Upstream;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/// `out: {type: clickhouse}`.
final class ClickHouseOutput implements OutputPlugin {
    /// `insert` is the word of Embulk's database plugins.
    private static final Map<String, WriteMode> MODES = Map.of(
            "create",
            WriteMode.CREATE,
            "append",
            WriteMode.APPEND,
            "insert",
            WriteMode.APPEND,
            "replace",
            WriteMode.REPLACE);

    /// An incremental run without new files must not replace a table with an empty one.
    private record UnlessNothingNew(ResumableSink sink) implements ResumableSink {
        @Override
        public boolean adds() {
            return sink.adds();
        }

        @Override
        public Leftovers leftovers() {
            return sink.leftovers();
        }

        @Override
        public WritePlan plan(Schema schema, List<Input> inputs, JobContext context) {
            return (inputs.isEmpty() ? new NullSink() : sink).plan(schema, inputs, context);
        }
    }

    @Override
    public Sink configure(Section options, Upstream rows, int minTasks) {
        Endpoint endpoint = endpoint(options);
        String database = options.text("database", "default");
        String table = options.require("table").text();
        return new UnlessNothingNew(new ClickHouseSink(
                endpoint,
                options.check(() -> new TableName(database, table)),
                options.find("mode").map(mode -> mode.choice(MODES)).orElse(WriteMode.CREATE),
                options.list("order_by").stream().map(Value::text).toList()));
    }

    private static Endpoint endpoint(Section options) {
        String host = options.require("host").text();
        Optional<Integer> port = options.find("port").map(value -> value.integer(1, Endpoint.MAX_PORT));
        boolean secure =
                options.flag("secure", port.filter(Endpoint::isSecurePort).isPresent());
        String user = options.text("user", Endpoint.USUAL_USER);
        Secret password = options.find("password").map(Value::secret).orElse(new Secret(""));
        var retries = new Retries(
                options.integer("retry_limit", Retries.DEFAULT.limit(), 0),
                Retries.DEFAULT.firstInterval(),
                Retries.DEFAULT.maxInterval());
        Duration patience =
                Duration.ofSeconds(options.integer("timeout_sec", (int) Endpoint.USUAL_PATIENCE.toSeconds(), 1));
        return options.check(() ->
                new Endpoint(host, port.orElse(Endpoint.usualPort(secure)), secure, user, password, retries, patience));
    }
}
