package dev.millrace.clickhouse;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.core.file.WriteMode;
import dev.millrace.testkit.ClickHouse;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class CurrentEngineTest extends ServerContract {
    private static final AtomicInteger DATABASES = new AtomicInteger();

    @Override
    Gateway.Backend backend() {
        return Gateway.engine(scratch);
    }

    @Override
    String newDatabase() {
        String name = "db" + DATABASES.incrementAndGet();
        run("CREATE DATABASE " + name + " ENGINE = Atomic");
        return name;
    }

    @Override
    String run(String sql) {
        return ClickHouse.query(sql, "TSV");
    }

    @Test
    void makesTablesOfTheNewerTypes() {
        load(
                "a Bool, b Date, c DateTime64(3), d Time64(3), e JSON",
                "true,1900-01-01,1969-12-31 23:59:59.999,23:59:59.001,[1]\n",
                WriteMode.CREATE);
        assertThat(sql("SELECT *, toTypeName(b), toTypeName(e) FROM @.t"))
                .isEqualTo("true\t1900-01-01\t1969-12-31 23:59:59.999\t23:59:59.001\t[1]\tDate32\tString");
    }

    @Test
    void keepsIndexesProjectionsAndRepeatedRows() {
        sql("""
                CREATE TABLE @.t (id UInt32, name String, n UInt64 MATERIALIZED length(name),
                INDEX i name TYPE set(0), PROJECTION p (SELECT * ORDER BY name), CONSTRAINT c CHECK id < 5)
                ENGINE = MergeTree ORDER BY id SETTINGS non_replicated_deduplication_window = 100""");
        load(NUMBERS, "1,ab\n", WriteMode.REPLACE);
        load(NUMBERS, "1,ab\n", WriteMode.APPEND);
        load(NUMBERS, "1,ab\n", WriteMode.APPEND);
        assertThatThrownBy(() -> load(NUMBERS, "5,a\n", WriteMode.APPEND)).hasMessageContaining("Constraint `c`");
        assertThat(sql("SELECT count(), sum(n) FROM @.t")).isEqualTo("3\t6");
        assertThat(gateway.statements)
                .anyMatch(sql -> sql.startsWith("EXCHANGE"))
                .anyMatch(sql -> sql.contains("ATTACH PARTITION ALL"));
    }
}
