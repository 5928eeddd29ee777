package dev.millrace.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;

class ClickHouseTest {
    @Test
    void returnsTextAndBytesUnchanged() {
        String text = "é'\\\n";
        assertThat(ClickHouse.query("SELECT " + ClickHouse.literal(text), "RawBLOB"))
                .isEqualTo(text);
        assertThat(ClickHouse.queryBytes("SELECT unhex('00FF80')", "RawBLOB")).containsExactly(0, 0xFF, 0x80);
        assertThat(ClickHouse.query("SELECT 1 WHERE 0", "CSV")).isEmpty();
    }

    @Test
    void throwsErrorsAndCarriesOn() {
        assertThat(ClickHouse.query("SELECT 1", "TSV")).isEqualTo("1\n");
        assertThatThrownBy(() -> ClickHouse.query("SELECT nothing", "CSV"))
                .isInstanceOf(ClickHouse.QueryException.class)
                .hasMessageContaining("UNKNOWN_IDENTIFIER");
        assertThat(ClickHouse.query("SELECT timezone()", "TSV")).isEqualTo("UTC\n");
    }
}
