package dev.millrace.bench.check;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.bench.host.RunFailure;
import dev.millrace.bench.input.Dataset;
import dev.millrace.bench.input.Input;
import dev.millrace.bench.input.Summary;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AnswersTest {
    private static final Dataset TIMES = new Dataset(
            Input.TIMESTAMPS,
            Path.of("unused"),
            List.of(),
            100,
            "",
            new Summary(
                    7,
                    Stream.of("1", "1000000", "2000000", "3500000", "4000001", "0")
                            .map(max -> new Summary.ColumnSummary(7, 0, max))
                            .toList()));
    private static final String MAXIMA = """
            {"due": "1970-01-02", "created": "1970-01-01 00:00:01", "updated": "1970-01-01T00:00:02+00:00",
             "sent": "1970-01-01 00:00:03.5+00", "received": "1970-01-01 00:00:04.000001",
             "observed": "1970-01-01T05:30:00+05:30"}""";

    @Test
    void acceptsMaximaInEachPeersNotation() throws RunFailure {
        Answers.checkMaxima(MAXIMA, TIMES);
    }

    @ParameterizedTest
    @CsvSource({
        ".000001, '', received",
        "+05:30, '', observed",
        "sent, lost, sent",
        "1970-01-02, soon, due",
        "{, [, JSON"
    })
    void refusesAnyOtherMaximum(String right, String wrong, String complaint) {
        assertThatThrownBy(() -> Answers.checkMaxima(MAXIMA.replace(right, wrong), TIMES))
                .isInstanceOf(RunFailure.class)
                .hasMessageContaining(complaint);
    }

    @Test
    void aReceiptMustAccountForEveryCopy() throws RunFailure {
        String receipt = """
                {"inputs": [{"bytes_read": 1}], "rows_read": 14, "rows_written": 14, "bytes_read": 200}""";

        Answers.checkReceipt(receipt, TIMES, 2);
        assertThatThrownBy(() -> Answers.checkReceipt(receipt, TIMES, 3)).hasMessageContaining("rows_read");
        assertThatThrownBy(() -> Answers.checkReceipt(receipt.replace("200", "199"), TIMES, 2))
                .hasMessageContaining("bytes_read");
    }
}
