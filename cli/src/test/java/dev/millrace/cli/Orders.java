package dev.millrace.cli;

import java.util.HexFormat;
import java.util.Random;
import java.util.Set;

/// An input that is long enough for a dozen checkpoints, and whose slices often start inside quotes.

final class Orders {
    static final int ROWS = 100_000;
    static final String SCHEMA = "id UInt32, part UInt8, note String";

    private Orders() {}

    /// @param bad the rows whose `part` is no number
    static String csv(Set<Integer> bad) {
        return text("id,part,note\n", "%d,%s,\"%s\n1,2,\"\"\"\n", bad);
    }

    static String ndjson(Set<Integer> bad) {
        return text("", "{\"id\":%d,\"part\":%s,\"note\":\"%s\\n\"}\n", bad);
    }

    private static String text(String header, String form, Set<Integer> bad) {
        var random = new Random(7);
        var text = new StringBuilder(header);
        String[] around = form.split("%[ds]");
        byte[] noise = new byte[60];
        for (int row = 0; row < ROWS; row++) {
            random.nextBytes(noise);
            text.append(around[0])
                    .append(row)
                    .append(around[1])
                    .append(bad.contains(row) ? "true" : row % 3)
                    .append(around[2]);
            text.append(HexFormat.of().formatHex(noise)).append(around[3]);
        }
        return text.toString();
    }
}
