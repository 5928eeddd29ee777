package dev.millrace.cli.chaos;

import dev.millrace.cli.chaos.Rows.Row;
import dev.millrace.testkit.ClickHouseServer;
import dev.millrace.testkit.Minio;
import dev.millrace.testkit.google.GoogleStandIn;
import dev.millrace.testkit.relay.Request;
import dev.millrace.testkit.relay.Service;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.databind.json.JsonMapper;

final class RemoteDestinations {
    private static final String KEY = "t.csv";
    private static final String TABLE = "t";
    private static final String BUCKET = "bucket";

    private RemoteDestinations() {}

    @SafeVarargs
    private static List<String> allBut(String expected, List<String>... names) {
        return Stream.of(names)
                .flatMap(List::stream)
                .filter(name -> !name.equals(expected))
                .toList();
    }

    record S3(Minio minio, String bucket) implements Destination {
        S3(Minio minio) {
            this(minio, minio.newBucket());
        }

        @Override
        public List<String> arguments() {
            return List.of("s3://" + bucket + "/" + KEY);
        }

        @Override
        public void fill() {
            minio.put(bucket, KEY, Rows.toCsv(Rows.OLD));
        }

        @Override
        public Optional<List<Row>> read() {
            return minio.keys(bucket).contains(KEY)
                    ? Optional.of(Rows.fromCsv(minio.get(bucket, KEY)))
                    : Optional.empty();
        }

        @Override
        public List<String> leftovers() {
            return allBut(KEY, minio.keys(bucket), Collections.nCopies(minio.openUploads(bucket, KEY), "an upload"));
        }

        @Override
        public boolean isCommit(Request request) {
            return request.is("POST .*uploadId=");
        }

        @Override
        public void drop() {
            minio.client().deleteObject(request -> request.bucket(bucket).key(KEY));
        }
    }

    record Gcs(GoogleStandIn google) implements Destination {
        Gcs {
            google.storage().createBucket(BUCKET);
        }

        @Override
        public List<String> arguments() {
            return List.of("gs://" + BUCKET + "/" + KEY);
        }

        @Override
        public void fill() {
            google.storage().put(BUCKET, KEY, Rows.toCsv(Rows.OLD));
        }

        @Override
        public Optional<List<Row>> read() {
            return google.storage().names(BUCKET).contains(KEY)
                    ? Optional.of(Rows.fromCsv(google.storage().get(BUCKET, KEY)))
                    : Optional.empty();
        }

        @Override
        public List<String> leftovers() {
            return allBut(KEY, google.storage().names(BUCKET));
        }

        @Override
        public boolean isCommit(Request request) {
            return request.is("POST .*/compose");
        }
    }

    record BigQuery(GoogleStandIn google, boolean staged) implements Destination {
        private static final String DATASET = "chaos";

        BigQuery {
            google.storage().createBucket(BUCKET);
            google.bigQuery().createDataset(DATASET);
        }

        @Override
        public List<String> arguments() {
            String table = "bigquery://" + google.project() + "/" + DATASET + "/" + TABLE;
            return staged ? List.of(table, "--staging", "gs://" + BUCKET + "/loads") : List.of(table);
        }

        @Override
        public void fill() {
            google.bigQuery()
                    .createTable(
                            DATASET,
                            TABLE,
                            """
                    {"schema": {"fields": [{"name": "id", "type": "INTEGER"}, {"name": "note", "type": "STRING"}]}}""",
                            Rows.OLD.stream()
                                    .map(JsonMapper.shared()::writeValueAsString)
                                    .toArray(String[]::new));
        }

        @Override
        public Optional<List<Row>> read() {
            if (!google.bigQuery().tables(DATASET).contains(TABLE)) {
                return Optional.empty();
            }
            return Optional.of(Rows.sorted(google.bigQuery().rows(DATASET, TABLE).stream()
                    .map(row -> JsonMapper.shared().readValue(row, Row.class))
                    .toList()));
        }

        @Override
        public List<String> leftovers() {
            return allBut(
                    TABLE, google.bigQuery().tables(DATASET), google.storage().names(BUCKET));
        }

        /// The job's kind is not to be seen, so these are loads as well as copies.
        @Override
        public boolean isCommit(Request request) {
            return request.is("(POST /bigquery/.*/jobs|DELETE)");
        }
    }

    record ClickHouse(ClickHouseServer server, String relay, String database) implements Destination {
        ClickHouse(Servers servers) {
            this(
                    servers.clickHouse,
                    servers.endpoint(Service.CLICKHOUSE).getAuthority(),
                    servers.clickHouse.newDatabase());
        }

        @Override
        public List<String> arguments() {
            return List.of("clickhouse://" + relay + "/" + database + "/" + TABLE);
        }

        @Override
        public void fill() {
            server.query("CREATE TABLE " + database + ".t (" + Rows.SCHEMA + ") ENGINE = MergeTree ORDER BY id");
            server.query(Rows.OLD.stream()
                    .map(row -> "(" + row.id() + ", '" + row.note() + "')")
                    .collect(Collectors.joining(", ", "INSERT INTO " + database + ".t VALUES ", "")));
        }

        private List<String> tables() {
            return server.query("SHOW TABLES FROM " + database).lines().toList();
        }

        @Override
        public Optional<List<Row>> read() {
            return tables().contains(TABLE)
                    ? Optional.of(Rows.fromCsv(
                            "id,note\n" + server.query("SELECT * FROM " + database + ".t ORDER BY id FORMAT CSV")))
                    : Optional.empty();
        }

        @Override
        public List<String> leftovers() {
            return allBut(TABLE, tables());
        }

        @Override
        public boolean isCommit(Request request) {
            return request.opening().matches("(?s)(RENAME|EXCHANGE|ALTER TABLE \\S+`t`).*");
        }

        @Override
        public void drop() {
            server.query("DROP DATABASE " + database);
        }
    }
}
