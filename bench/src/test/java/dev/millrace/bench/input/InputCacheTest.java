package dev.millrace.bench.input;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class InputCacheTest {
    private static final double SCALE = 0.0005;

    @TempDir
    Path root;

    @Test
    void generatesTheSameBytesEverywhere() throws IOException {
        Dataset first = new InputCache(root.resolve("a"), SCALE).get(Input.TEXT);
        Dataset second = new InputCache(root.resolve("b"), SCALE).get(Input.TEXT);

        assertThat(file(second)).hasSameBinaryContentAs(file(first));
        assertThat(second.summary()).isEqualTo(first.summary());
    }

    @Test
    void keepsWhatItHasAndRestoresWhatIsMissing() throws IOException {
        var cache = new InputCache(root, SCALE);
        Dataset dataset = cache.get(Input.OBJECTS);
        FileTime old = FileTime.fromMillis(0);
        Files.setLastModifiedTime(file(dataset), old);

        assertThat(cache.get(Input.OBJECTS)).isEqualTo(dataset);
        assertThat(Files.getLastModifiedTime(file(dataset))).isEqualTo(old);

        Files.delete(file(dataset));
        assertThat(cache.get(Input.OBJECTS)).isEqualTo(dataset);
    }

    private static Path file(Dataset dataset) {
        return dataset.directory().resolve(dataset.files().getLast());
    }
}
