package dev.millrace.sql.syntax;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.core.error.UsageException;
import dev.millrace.testkit.Fuzzing;
import java.io.IOException;
import java.util.List;

/// Any text gives statements or an error in words, and can be redacted.
public final class SqlFuzz {
    private static final List<String> SEEDS = """
        WITH 1 AS x, t AS (SELECT 2) SELECT DISTINCT a.*, -b::Int8, [1, 2][1], (1, 'a').1 FROM t a FORMAT CSV
        SELECT CASE WHEN a BETWEEN 1 AND 2e3 THEN 'a\\\\x41''' ELSE NULL END, x -> x + 0xFF, a ? b : c /* d */ -- e
        SELECT sum(a) OVER (PARTITION BY b ORDER BY c ROWS BETWEEN 1 PRECEDING AND CURRENT ROW) FROM `t` FINAL
        SELECT count(DISTINCT a) FROM t LEFT JOIN u USING (a) WHERE a NOT IN (SELECT 1) GROUP BY a WITH ROLLUP HAVING 1
        SELECT CAST(a AS Decimal(9, 2)), EXTRACT(DAY FROM d), d + INTERVAL 1 DAY UNION ALL SELECT 1 LIMIT 1, 2
        CREATE TABLE IF NOT EXISTS d.t (a Nullable(Enum8('a' = -1)) DEFAULT 1, b DateTime64(3, 'UTC')) ENGINE = Memory
        CREATE OR REPLACE TABLE t (a FixedString(2)) ENGINE = S3('https://h/b/k', 'id', 'key', 'CSV') PARTITION BY a
        INSERT INTO FUNCTION file('a.csv', CSV, 'a Int8') SELECT * FROM url('http://u:p@h/?q') SETTINGS a = 1
        INSERT INTO t (a, b) VALUES (1, 'a'), (2, NULL); INSERT INTO t FORMAT CSV 1,2
        SET a = 'b'; SHOW CREATE TABLE t; DESCRIBE t; DROP TABLE IF EXISTS t; TRUNCATE t; USE d; EXPLAIN SELECT 1
        """.lines().toList();

    private SqlFuzz() {}

    public static void fuzzerInitialize() throws IOException {
        Fuzzing.seed(SEEDS.size(), seed -> SEEDS.get(seed).getBytes(UTF_8));
    }

    public static void fuzzerTestOneInput(byte[] input) {
        String text = new String(input, UTF_8);
        var _ = Redactor.redact(text, "CSV"::equals);
        var _ = Parser.endsStatement(text);
        try {
            var _ = Parser.script(text);
        } catch (UsageException _) {
            // Most texts are no SQL.
        }
    }
}
