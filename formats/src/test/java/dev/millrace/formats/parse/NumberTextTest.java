package dev.millrace.formats.parse;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class NumberTextTest {
    @Test
    void aNumberSurvivesIfItsFloatIsWrittenWithTheSameValue() {
        var random = new Random(1);
        for (int round = 0; round < 20_000; round++) {
            double value = random.nextGaussian() * Math.pow(10, random.nextInt(-30, 30));
            var exact = new BigDecimal(value).round(new MathContext(random.nextInt(1, 20)));
            String padded = exact.setScale(exact.scale() + 4).toPlainString();
            for (String text : List.of(exact.toString(), exact.toPlainString(), padded)) {
                double nearest = Double.parseDouble(text);
                assertThat(NumberText.survives(text.getBytes(US_ASCII), 0, text.length(), nearest))
                        .as(text)
                        .isEqualTo(BigDecimal.valueOf(nearest).compareTo(exact) == 0);
            }
        }
    }
}
