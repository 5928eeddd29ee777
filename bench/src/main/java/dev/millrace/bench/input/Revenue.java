package dev.millrace.bench.input;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/// The answer to query 1.1 of the Star Schema Benchmark on a lineorder dataset. It is worked out from the text of the
/// files, by none of the tools that are timed, and kept beside the dataset's summary.
public final class Revenue {
    private static final int ORDER_DATE = 5;
    private static final int QUANTITY = 8;
    private static final int EXTENDED_PRICE = 9;
    private static final int DISCOUNT = 11;

    private Revenue() {}

    public static long of(Dataset dataset) throws IOException {
        Path kept =
                InputCache.answers(dataset.directory(), dataset.input()).resolve(dataset.fingerprint() + ".revenue");
        if (!Files.exists(kept)) {
            long sum = 0;
            for (String file : dataset.files()) {
                try (Stream<String> rows = Files.lines(dataset.directory().resolve(file))) {
                    sum += rows.mapToLong(Revenue::ofRow).sum();
                }
            }
            Files.writeString(kept, Long.toString(sum));
        }
        return Long.parseLong(Files.readString(kept));
    }

    /// No value of lineorder holds a comma.
    static long ofRow(String row) {
        String[] cells = row.split(",", -1);
        int discount = Integer.parseInt(cells[DISCOUNT]);
        boolean counts = cells[ORDER_DATE].startsWith("\"1993-")
                && discount >= 1
                && discount <= 3
                && Integer.parseInt(cells[QUANTITY]) < 25;
        return counts ? Long.parseLong(cells[EXTENDED_PRICE]) * discount : 0;
    }
}
