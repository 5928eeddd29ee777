package dev.millrace.formats.testing;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.core.error.BadRecordException;
import dev.millrace.core.file.Decoding;
import dev.millrace.core.file.FileSource;
import dev.millrace.core.format.InputFormat;
import dev.millrace.core.local.LocalFiles;
import dev.millrace.core.reject.Rejects;
import dev.millrace.core.reject.Tolerance;
import dev.millrace.core.store.Glob;
import dev.millrace.core.store.Location;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.json.JsonFactory;

/// The outcome of reading text with any number of bad rows allowed. Each reject has been found at its offset.
///
/// @param failure where the job failed nonetheless, or null
public record Skipping(List<List<Object>> rows, List<Kept> rejects, BadRecordException.Position failure) {
    private static final JsonFactory JSON = new JsonFactory();

    /// A line of the rejects file, as Jackson reads it.
    ///
    /// @param raw in Latin-1, so that every byte shows
    public record Kept(int offset, int line, String column, String raw) {}

    public static Skipping read(InputFormat format, byte[] text, SlicedReading reading, Path directory)
            throws IOException {
        Path file = Files.write(directory.resolve("in"), text);
        Path kept = directory.resolve("rejects");
        var source =
                new FileSource(LocalFiles.DEFAULT, new Glob(file.toString()), new Decoding.Fixed(format, List.of()));
        var policy = new Rejects.Policy(
                Tolerance.any(""), new Location(LocalFiles.DEFAULT, kept.toString()), Rejects.IfExists.REPLACE);
        try {
            List<List<Object>> rows = reading.read(
                    context -> {
                        Rejects.of(context).follow(policy);
                        return source.plan(context);
                    },
                    PlainValues::rows);
            return new Skipping(rows, rejects(kept, text), null);
        } catch (BadRecordException e) {
            return new Skipping(List.of(), List.of(), e.position());
        }
    }

    private static List<Kept> rejects(Path file, byte[] text) throws IOException {
        List<Kept> rejects = new ArrayList<>();
        try (JsonParser parser = JSON.createParser(ObjectReadContext.empty(), Files.readAllBytes(file))) {
            while (parser.nextToken() == JsonToken.START_OBJECT) {
                Map<String, String> keys = new HashMap<>();
                while (parser.nextToken() != JsonToken.END_OBJECT) {
                    parser.nextToken();
                    keys.put(parser.currentName(), parser.getString());
                }
                byte[] raw = keys.containsKey("raw")
                        ? keys.get("raw").getBytes(StandardCharsets.UTF_8)
                        : Base64.getDecoder().decode(keys.get("raw_base64"));
                int offset = Integer.parseInt(keys.get("offset"));
                assertThat(raw).isEqualTo(Arrays.copyOfRange(text, offset, offset + raw.length));
                rejects.add(new Kept(
                        offset,
                        Integer.parseInt(keys.get("line")),
                        keys.get("column"),
                        new String(raw, StandardCharsets.ISO_8859_1)));
            }
        }
        return rejects;
    }
}
