package dev.millrace.embulk.timestamp;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.core.error.UsageException;
import dev.millrace.formats.value.BadValue;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TimestampParsingTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            %Y-%m-%d %H:%M:%S.%N %z   | 2020-07-01 00:00:00.5 +0900         | 2020-06-30T15:00:00.5Z
            %Y-%m-%d %H:%M:%S.%6N     | 2020-07-01 00:00:00.123456          | 2020-07-01T00:00:00.123456Z
            %F %T.%L                  | 2020-07-01 00:00:00.123456789000    | 2020-07-01T00:00:00.123456789Z
            %F %T                     | 2020-7-1   3:4:5                    | 2020-07-01T03:04:05Z
            %F %T                     | '2020-07-0103:04:05 '               | 2020-07-01T03:04:05Z
            %Y%m%d%H%M%S%L            | 20150127010203456                   | 2015-01-27T01:02:03.456Z
            %L%S                      | 45603                               | 1970-01-01T00:00:03.456Z
            %Y年%m月%d日              | 2020年02月29日                      | 2020-02-29T00:00:00Z
            %Y                        | 20                                  | 0020-01-01T00:00:00Z
            %D                        | 01/02/68                            | 2068-01-02T00:00:00Z
            %x                        | 01/02/69                            | 1969-01-02T00:00:00Z
            %C%y-%j                   | 1904-366                            | 1904-12-31T00:00:00Z
            %e %b %Y                  | ' 2 SEPTEMBER 2020'                 | 2020-09-02T00:00:00Z
            %A, %B %-d %Y             | wed, sep 2 2020                     | 2020-09-02T00:00:00Z
            %c                        | Mon Jan  2 03:04:05 2020            | 2020-01-02T03:04:05Z
            %v                        | ' 2-JAN-2020'                       | 2020-01-02T00:00:00Z
            %r                        | 12:30:00 am                         | 1970-01-01T00:30:00Z
            %l%P                      | 12P.M.                              | 1970-01-01T12:00:00Z
            %F %R                     | 2020-12-31 24:00                    | 2021-01-01T00:00:00Z
            %G-W%V-%u                 | 2020-W53-7                          | 2021-01-03T00:00:00Z
            %Y %U %w                  | 2020 00 3                           | 2020-01-01T00:00:00Z
            %Y %W                     | 2020 01                             | 2020-01-06T00:00:00Z
            %s %z                     | 1577836800 +0900                    | 2020-01-01T00:00:00Z
            %s.%N                     | -0.25                               | 1969-12-31T23:59:59.75Z
            %Q                        | -1500                               | 1969-12-31T23:59:58.5Z
            %H%%%n%M                  | 3% 4                                | 1970-01-01T03:04:00Z
            %F %T%z                   | 2020-07-01 12:00:00Z                | 2020-07-01T12:00:00Z
            %F %T%z                   | 2020-07-01 12:00:00+09              | 2020-07-01T03:00:00Z
            %F %T%z                   | 2020-07-01 12:00:00-3:30            | 2020-07-01T15:30:00Z
            %F %T%:z                  | 2020-07-01 12:00:00+09:18:59        | 2020-07-01T02:41:01Z
            %F %T %Z                  | 2020-07-01 12:00:00 UTC+9           | 2020-07-01T03:00:00Z
            %F %T %Z                  | 2020-07-01 12:00:00 PDT             | 2020-07-01T19:00:00Z
            %F %T %Z                  | 2020-07-01 12:00:00 pst             | 2020-07-01T20:00:00Z
            ruby:%F                   | 2020-02-29                          | 2020-02-29T00:00:00Z
            java:yyyy-MM-dd HH:mm:ssXXX | 2020-07-01 12:00:00+09:00         | 2020-07-01T03:00:00Z
            java:M/d/yyyy h:mm a z    | 7/1/2020 1:05 PM EDT                | 2020-07-01T17:05:00Z
            java:yy-MM-dd[ HH:mm]     | 99-07-01                            | 2099-07-01T00:00:00Z
            java:yy-MM-dd[ HH]        | 99-07-01 13                         | 2099-07-01T13:00:00Z
            java:yyyy-DDD HH:mm VV    | 2020-183 12:00 Asia/Tokyo           | 2020-07-01T03:00:00Z
            java:yy/MM X              | 20/07 +09                           | 2020-06-30T15:00:00Z
            """)
    void readsTheInstantThatTheTextSpells(String pattern, String text, Instant expected) {
        assertThat(Stamps.of(pattern, "UTC").parse(text)).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            %F %T                   | 2020-07-01 00:00:00+09:00        | has text after the end
            %F                      | 2020-07-011                      | has text after the end
            %F                      | 2020-02-30                       | is not a date and time
            %F                      | 2021-02-29                       | is not a date and time
            %F                      | 2020-13-01                       | is not a date and time
            %F                      | 12020-01-01                      | is not a date and time
            %Y-%j                   | 2021-366                         | is not a date and time
            %F %j                   | 2021-01-01 002                   | is not a date and time
            %G-%V                   | 2021-53                          | is not a date and time
            %F %u                   | 2021-01-01 8                     | is not a date and time
            %T                      | 24:00:01                         | is not a date and time
            %T                      | 23:59:60                         | is not a date and time
            %H %p                   | 13 AM                            | is not a date and time
            %s                      | 1577836800000                    | is not a date and time
            %F %T                   | 2020-03-08 02:30:00              | America/New_York skip
            %S.%N                   | 01.1234567891                    | is finer than a nanosecond
            %F %T.%N %z             | 2020-07-01 00:00:00 +0900        | does not match
            %F                      | ''                               | does not match
            %F                      | 2020-07-                         | does not match
            %F                      | 2020/07/01                       | does not match
            %F %Z                   | 2020-07-01 XYZ                   | does not match
            %F %z                   | 2020-07-01 +0960                 | does not match
            java:dd.MM.yyyy         | 01.07.20                         | does not match
            java:yy-MM-dd           | 20-02-30                         | is not a date and time
            java:yy-MM-dd           | 20-02-03 04                      | has text after the end
            java:yy-MM-dd           | soon                             | does not match
            java:yy-MM-dd HH:mm     | 20-03-08 02:30                   | America/New_York skip
            java:YYYY-MM-dd         | 2020-02-03                       | does not settle one instant
            java:yyyy-MM-dd hh:mm   | 2020-02-03 04:05                 | does not settle one instant
            """)
    void refusesTextThatItWouldHaveToChange(String pattern, String text, String reason) {
        assertThatThrownBy(() -> Stamps.of(pattern, "America/New_York").parse(text))
                .isInstanceOf(BadValue.class)
                .hasMessageContainingAll(reason, "the format '" + pattern + "'");
    }

    @ParameterizedTest
    @CsvSource({
        "Asia/Tokyo, 2020-07-01 12:00, 2020-07-01T03:00:00Z",
        "+09:00, 2020-07-01 12:00, 2020-07-01T03:00:00Z",
        "+0900, 2020-07-01 12:00, 2020-07-01T03:00:00Z",
        "JST, 2020-07-01 12:00, 2020-07-01T03:00:00Z",
        "PDT, 2020-07-01 12:00, 2020-07-01T19:00:00Z",
        "CET, 2020-07-01 12:00, 2020-07-01T10:00:00Z",
        "America/New_York, 2020-11-01 01:30, 2020-11-01T05:30:00Z"
    })
    void textWithoutAZoneIsInThatOfTheOption(String zone, String text, Instant expected) {
        assertThat(Stamps.of("%F %R", zone).parse(text)).isEqualTo(expected);
    }

    @Test
    void missingPartsOfTheDateComeFromTheDefault() {
        var stamps = new Stamps(TimestampFormats.of("%d %H", ZoneOffset.UTC, LocalDate.of(2021, 2, 3)));
        assertThat(stamps.parse("20 07")).isEqualTo("2021-02-20T07:00:00Z");
    }

    @ParameterizedTest
    @CsvSource({"yyyy-MM-dd, needs the prefix java:", "java:yyyy-bb, not a Java date pattern"})
    void refusesMalformedPatterns(String pattern, String reason) {
        assertThatThrownBy(() -> Stamps.of(pattern, "UTC"))
                .isInstanceOf(UsageException.class)
                .hasMessageContaining(reason);
    }
}
