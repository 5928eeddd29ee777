package dev.millrace.embulk.timestamp;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TimestampPrintingTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            %F %T.%6N %z | Asia/Tokyo | 2020-01-02T03:04:05.123456789Z | 2020-01-02 12:04:05.123456 +0900
            %L %N %12N %1N | UTC | 2020-01-02T03:04:05.012345678Z | 012 012345678 012345678000 0
            %:z %::z %:::z | Asia/Kolkata | 2020-01-02T03:04:05Z | +05:30 +05:30:00 +05:30
            %:::z,%_z,%-z,%8z | America/New_York | 2020-01-02T03:04:05Z | -05, -500,-500,-0000500
            %Z %#Z | America/Los_Angeles | 2020-07-02T03:04:05Z | PDT pdt
            %Z | UTC | 2020-07-02T03:04:05Z | UTC
            %Z | Asia/Shanghai | 2020-07-02T03:04:05Z | +08:00
            %F %T %z | Asia/Tokyo | 1800-01-01T00:00:00Z | 1800-01-01 09:18:00 +0918
            %Q %s | Asia/Tokyo | 2020-01-01T00:00:00.0019Z | 1577836800001 1577836800
            %s.%3N | UTC | 1969-12-31T23:59:59.75Z | -0.250
            [%v] %+ | UTC | 2020-01-02T03:04:05Z | [ 2-JAN-2020] Thu Jan  2 03:04:05 UTC 2020
            [%10T] %^c | UTC | 2020-01-02T03:04:05Z | [  03:04:05] THU JAN  2 03:04:05 2020
            %G %g %V | UTC | 2021-01-02T03:04:05Z | 2020 20 53
            %Ey %Od %i %% % | UTC | 2020-01-02T03:04:05Z | 20 02 %i % %
            %F | Asia/Tokyo | 9999-12-31T23:00:00Z | 10000-01-01
            """)
    void printsWhatThePatternNames(String pattern, String zone, Instant instant, String expected) {
        assertThat(Stamps.of(pattern, zone).print(instant)).isEqualTo(expected);
    }
}
