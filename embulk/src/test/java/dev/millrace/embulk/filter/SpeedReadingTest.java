package dev.millrace.embulk.filter;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SpeedReadingTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            6 | 19 | total: 6.0b, sec: 0.01, speed: 315b/s, records: 6, record-speed: 316/s
            99999 | 59990 | total: 99.9kb, sec: 59.9, speed: 1.6kb/s, records: 99,999, record-speed: 1,667/s
            265000000 | 61000 | total: 265mb, sec: 1:01, speed: 4.3mb/s, records: 265,000,000, record-speed: 4,344,262/s
            7200 | 3600000 | total: 7.2kb, sec: 1:00:00, speed: 2.0b/s, records: 7,200, record-speed: 2/s
            """)
    void wordsSizesAndTimesAsEmbulkDoes(long count, long millis, String expected) {
        assertThat(new SpeedReading(count, count, millis * 1_000_000).describe("", 0, SpeedReading.ZERO))
                .isEqualTo("{speedometer: {active: 0, " + expected + "}}");
    }

    @Test
    void ratesAreThoseOfTheInterval() {
        assertThat(new SpeedReading(900, 90, 2_000_000_000).describe("", 2, new SpeedReading(100, 10, 1_000_000_000)))
                .contains("total: 900b", "speed: 800b/s", "record-speed: 80/s");
    }
}
