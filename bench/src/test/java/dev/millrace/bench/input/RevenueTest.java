package dev.millrace.bench.input;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RevenueTest {
    @ParameterizedTest
    @CsvSource({
        "1993-01-01, 24, 1, 4000000000",
        "1993-12-31, 1, 3, 12000000000",
        "1992-12-31, 24, 1, 0",
        "1993-06-01, 25, 1, 0",
        "1993-06-01, 24, 4, 0"
    })
    void countsOnlyTheRowsThatPassTheFilter(String date, int quantity, int discount, long revenue) {
        String row = "1,1,1,1,1,\"%s\",\"5-LOW\",0,%d,4000000000,7,%d,7,7,2,\"1993-02-01\",\"AIR\""
                .formatted(date, quantity, discount);

        assertThat(Revenue.ofRow(row)).isEqualTo(revenue);
    }
}
