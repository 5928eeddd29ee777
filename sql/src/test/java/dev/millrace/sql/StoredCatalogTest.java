package dev.millrace.sql;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/// Opens a `--path` directory of format version 1, written with DuckDB 1.5. Never write the sample again.
class StoredCatalogTest extends SessionTest {
    @BeforeEach
    void unpack() throws IOException {
        try (var zip = new ZipInputStream(getClass().getResourceAsStream("/stored/catalog-1.zip"))) {
            for (ZipEntry entry = zip.getNextEntry(); entry != null; entry = zip.getNextEntry()) {
                Path file = catalog().resolve(entry.getName());
                if (entry.isDirectory()) {
                    Files.createDirectories(file);
                } else {
                    Files.copy(zip, file);
                }
            }
        }
    }

    @Test
    void keepsEveryValue() {
        assertThat(sql("SELECT * FROM kinds").replace('\t', '|')).isEqualTo("""
                1|false|127|-1e300|-0.0001|\\N|2020-02-29|1970-01-01 09:00:00.000000000|\
                00000000-0000-0000-0000-000000000000|S
                18446744073709551615|true|-128|0.1|1234567890123456789012345678901234.5678|鉋|2021-01-01|\
                2021-01-01 08:59:59.999999999|61f0c404-5cb3-11e7-907b-a6006ad3dba0|L
                """);
    }

    @Test
    void keepsDefinitionsAndTheLog() {
        assertThat(sql("SELECT count() FROM system.query_log WHERE query LIKE 'INSERT INTO many%'"))
                .isEqualTo("1\n");
        assertThat(sql("SHOW TABLES")).isEqualTo("kinds\nlake\nmany\n");
        assertThat(sql("SHOW CREATE lake")).contains("/lake/*.csv");
    }

    @Test
    void takesMoreRows() {
        sql("INSERT INTO many VALUES (200000, '6')");
        assertThat(sql("SELECT count(), sum(n), sum(toUInt8(s)) FROM many")).isEqualTo("200001\t20000100000\t600000\n");
    }
}
