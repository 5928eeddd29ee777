package dev.millrace.embulk.timestamp;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import dev.millrace.core.batch.InstantColumn;
import dev.millrace.core.bytes.ByteOutput;
import dev.millrace.formats.value.BadValue;
import dev.millrace.formats.value.EpochDays;
import dev.millrace.formats.value.TimestampFormat;
import java.lang.management.ManagementFactory;
import java.text.SimpleDateFormat;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Date;
import java.util.List;
import java.util.Locale;
import java.util.SplittableRandom;
import java.util.TimeZone;
import org.embulk.util.rubytime.RubyDateTimeFormatter;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/// Holds the formats equal to the libraries that Embulk uses, on seeded instants.
class TimestampPropertyTest {
    private static final int CASES = 2000;

    private final SplittableRandom random = new SplittableRandom(7);

    private Instant anyInstant(int firstYear, int lastYear) {
        long seconds = random.nextLong(startOf(firstYear), startOf(lastYear + 1));
        return Instant.ofEpochSecond(seconds, random.nextInt(1_000_000_000));
    }

    private static long startOf(int year) {
        return LocalDate.of(year, 1, 2).toEpochDay() * EpochDays.SECONDS_PER_DAY;
    }

    private ZoneOffset anyOffset() {
        return ZoneOffset.ofTotalSeconds(random.nextInt(-48, 57) * 900);
    }

    private String oneOf(String... choices) {
        return choices[random.nextInt(choices.length)];
    }

    @Test
    void printsEveryDirectiveWithEveryFlagAsEmbulkDoes() {
        // Not %g, for which Embulk prints the century.
        for (String code : "Y C y m B b h d e j H k I l p P M S A a u w G V U W".split(" ")) {
            for (String flags : List.of("", "-", "_", "0", "^", "#", "7", "_7", "07", "^12")) {
                String pattern = "<%" + flags + code + ">";
                for (int i = 0; i < 20; i++) {
                    assertPrintsAsEmbulk(pattern);
                }
            }
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"%F %T.%N %z", "%D %x %X %R %r %c%n%t%%", "%L %3N %6N %12N %:z %::z", "%s", "%Y%m%d%H%M%S"})
    void printsShorthandsAsEmbulkDoes(String pattern) {
        for (int i = 0; i < CASES / 10; i++) {
            assertPrintsAsEmbulk(pattern);
        }
    }

    private void assertPrintsAsEmbulk(String pattern) {
        Instant instant = anyInstant(1000, 9998);
        ZoneOffset offset = anyOffset();
        assertThat(Stamps.of(pattern, offset.getId()).print(instant))
                .as("%s of %s at %s", pattern, instant, offset)
                .isEqualTo(RubyDateTimeFormatter.ofPattern(pattern).format(instant.atOffset(offset)));
    }

    @Test
    void readsAsEmbulkDoes() {
        for (int i = 0; i < CASES; i++) {
            String pattern = oneOf("%F", "%Y%m%d", "%d/%m/%Y", "%b %e, %Y", "%A %d %B %Y", "%D", "%Y年%m月%d日")
                    + oneOf(" ", "T", " - ")
                    + oneOf("%T", "%T.%N", "%H%M%S", "%R", "%r", "%l:%M %P", "%k:%M:%S,%L")
                    + oneOf("%z", " %:z", " %::z");
            String spelling = pattern.contains("%Y%m") || pattern.contains("%H%M") || random.nextBoolean()
                    ? pattern
                    : pattern.replace("%F", "%Y-%-m-%-d").replace("%T", "%-H:%-M:%-S");
            String text = Stamps.of(spelling, anyOffset().getId())
                    .print(anyInstant(1, 9998))
                    .replace("02/29", "02/28");
            assertThat(Stamps.of(pattern, "UTC").parse(text))
                    .as("%s as %s", text, pattern)
                    .isEqualTo(Instant.from(
                            RubyDateTimeFormatter.ofPattern(pattern).parse(text)));
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "%F %T.%N %z",
                "%FT%T.%N%:::z",
                "%c %N %Z",
                "%s.%N",
                "%Y.%j %T.%N%z",
                "%G-W%V-%u %T.%N%z",
                "%Y %U %a %r %N%z",
                "%Y %W %w %T.%N%z"
            })
    void whatIsPrintedReadsBackEqual(String pattern) {
        for (String zone : List.of("UTC", "America/New_York", "Asia/Tokyo", "Australia/Lord_Howe", "Europe/Dublin")) {
            Stamps stamps = Stamps.of(pattern, zone);
            for (int i = 0; i < CASES; i++) {
                Instant instant = random.nextBoolean() ? anyInstant(1, 9998) : anyInstant(1880, 2040);
                assertThat(stamps.parse(stamps.print(instant)))
                        .as(stamps.print(instant))
                        .isEqualTo(instant);
            }
        }
    }

    /// A flag that changes nothing keeps the second pattern off the word-at-a-time path.
    @Test
    void theFixedLayoutAgreesWithTheTokensOnDamagedText() {
        Stamps fixed = Stamps.of("%Y-%m-%d %H:%M:%S", "UTC");
        Stamps plain = Stamps.of("%-Y-%m-%d %H:%M:%S", "UTC");
        for (int i = 0; i < 10 * CASES; i++) {
            var text = new StringBuilder(fixed.print(anyInstant(1, 9998)));
            int at = random.nextInt(text.length());
            text.replace(at, at + random.nextInt(2), oneOf("", "0", "9", "/", ":", " ", "-", "é", "\0", "\t", "p"));
            assertThat(outcome(fixed, text.toString())).as(text.toString()).isEqualTo(outcome(plain, text.toString()));
        }
    }

    private static String outcome(Stamps stamps, String text) {
        try {
            return stamps.parse(text).toString();
        } catch (BadValue e) {
            return e.getMessage().replace("%-Y", "%Y");
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "yyyy-MM-dd'T'HH:mm:ss.SSSXXX",
                "E, d MMM yyyy h:m:s a Z",
                "EEEE MMMM 'o''clock' '' z [#]",
                "G yy YYYY ww W DDDD F u k K S X LLL M"
            })
    void printsLegacyJavaPatternsAsJavaDoes(String pattern) {
        for (String zone : List.of("UTC", "America/New_York")) {
            var oracle = new SimpleDateFormat(pattern, Locale.US);
            oracle.setTimeZone(TimeZone.getTimeZone(zone));
            var stamps = new Stamps(TimestampFormats.ofSimpleDateFormat(pattern, ZoneId.of(zone)));
            for (int i = 0; i < CASES / 4; i++) {
                Instant instant = anyInstant(1970, 2036);
                assertThat(stamps.print(instant)).isEqualTo(oracle.format(Date.from(instant)));
            }
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "uuuu-MM-dd'T'HH:mm:ss.SSSSSSSSSXXX",
                "d MMMM yyyy hh:mm:ss a xx SSSSSSSSS",
                "yyyy DDD HH:mm:ss n xxx"
            })
    void printsAndReadsJavaPatternsAsJavaDoes(String pattern) {
        for (int i = 0; i < CASES / 4; i++) {
            Instant instant = anyInstant(1, 9998);
            ZoneOffset offset = anyOffset();
            Stamps stamps = Stamps.of("java:" + pattern, offset.getId());
            String text = DateTimeFormatter.ofPattern(pattern, Locale.US).format(instant.atOffset(offset));
            assertThat(stamps.print(instant)).isEqualTo(text);
            assertThat(stamps.parse(text)).isEqualTo(instant);
        }
    }

    @Test
    void abbreviationsThatEmbulkKnowsHaveItsOffsets() {
        var oracle = RubyDateTimeFormatter.ofPattern("%F %Z");
        Stamps stamps = Stamps.of("%F %Z", "UTC");
        for (String name :
                "Z UT UTC GMT EST EDT CST CDT MST MDT PST PDT A B C D E F G H I K L M N O P Q R S T U V W X Y"
                        .split(" ")) {
            String text = "2020-01-01 " + name;
            assertThat(stamps.parse(text)).as(name).isEqualTo(Instant.from(oracle.parse(text)));
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"%Y-%m-%d %H:%M:%S.%N %z", "%d/%b/%Y:%T %Z", "%s.%L", "java:yyyy/MM/dd HH:mm:ss.SSSXXX"})
    void allocatesNothingForAValue(String pattern) {
        TimestampFormat format = TimestampFormats.of(pattern, ZoneId.of("Asia/Tokyo"), LocalDate.EPOCH);
        TimestampFormat.Printer printer = format.newPrinter();
        TimestampFormat.Parser parser = format.newParser();
        InstantColumn column = Stamps.newColumn();
        var text = new ByteOutput();
        var threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        long allocated = 0;
        // The first pass fills the caches of offsets and names.
        for (int pass = 0; pass < 2; pass++) {
            long before = threads.getCurrentThreadAllocatedBytes();
            for (int i = 0; i < CASES; i++) {
                text.clear();
                printer.print(1_600_000_000L + i * 50_000L, i, text);
                parser.parse(text.array(), 0, text.size(), column, 0);
            }
            allocated = threads.getCurrentThreadAllocatedBytes() - before;
        }
        assertThat(allocated).isLessThan(CASES);
    }
}
