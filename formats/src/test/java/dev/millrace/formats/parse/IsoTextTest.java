package dev.millrace.formats.parse;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.LocalDate;
import java.time.format.DateTimeParseException;
import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;

class IsoTextTest {
    @Test
    void readsADateOfAnyYearAsTheJdkDoesAndNothingElse() {
        var random = new Random(1);
        for (int round = 0; round < 100_000; round++) {
            int year = random.nextBoolean() ? random.nextInt(10_000) : random.nextInt(1895, 2205);
            byte[] text = "%04d-%02d-%02d"
                    .formatted(year, random.nextInt(14), random.nextInt(33))
                    .getBytes(ISO_8859_1);
            if (random.nextInt(4) == 0) {
                text[random.nextInt(text.length)] = (byte) random.nextInt(256);
            }
            String spelled = new String(text, ISO_8859_1);
            assertThat(IsoText.epochDay(Arrays.copyOf(text, 32), 0)).as(spelled).isEqualTo(expected(spelled));
        }
    }

    private static long expected(String text) {
        try {
            return LocalDate.parse(text).toEpochDay();
        } catch (DateTimeParseException _) {
            return IsoText.UNUSUAL;
        }
    }
}
