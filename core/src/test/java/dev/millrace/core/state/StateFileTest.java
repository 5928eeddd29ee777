package dev.millrace.core.state;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.core.error.JobException;
import dev.millrace.core.store.Precondition;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StateFileTest {
    private record Sample(long number, @Nullable String text, List<Precondition> conditions, Saved inner) {}

    private static final Digest ONE = new Digest("one");

    @TempDir
    Path directory;

    private Path written() {
        Path path = directory.resolve("state");
        try (var state = StateFile.open(path)) {
            state.note("a note", ONE);
        }
        return path;
    }

    @Test
    void remembersRecordsFromRunToRun() {
        Path path = written();
        List<Precondition> conditions = List.of(new Precondition.Any(), new Precondition.Unchanged("\"é\n"));
        try (var state = StateFile.open(path)) {
            state.replace("sample", new Sample(1, "old", List.of(), Saved.of(ONE)));
            state.replace("sample", new Sample(Long.MIN_VALUE, null, conditions, Saved.of(ONE)));
        }
        try (var state = StateFile.open(path)) {
            assertThat(state.recall("a note", Digest.class, () -> new Digest("two")))
                    .isEqualTo(ONE);
            assertThat(state.all("sample", Sample.class)).singleElement().satisfies(sample -> {
                assertThat(sample).isEqualTo(new Sample(Long.MIN_VALUE, null, conditions, sample.inner));
                assertThat(sample.inner.as(Digest.class)).isEqualTo(ONE);
            });
        }
    }

    @Test
    void passesOverALineThatWasCutShort() throws IOException {
        Path path = Files.writeString(written(), "01234567 a note {\"sha", StandardOpenOption.APPEND);
        try (var state = StateFile.open(path)) {
            state.note("a note", ONE);
        }
        try (var state = StateFile.open(path)) {
            assertThat(state.all("a note", Digest.class)).containsExactly(ONE, ONE);
        }
    }

    @ParameterizedTest
    @CsvSource({
        "one, two, line 2 is damaged",
        "state 1, state 2, not of version 1",
        "millrace, id, something other than"
    })
    void refusesAndKeepsAFileThatItCannotRead(String from, String to, String message) throws IOException {
        Path path = written();
        String changed = Files.readString(path).replace(from, to);
        Files.writeString(path, changed);

        assertThatThrownBy(() -> StateFile.open(path))
                .isInstanceOf(JobException.class)
                .hasMessageContaining(message);
        assertThat(path).hasContent(changed);
    }

    @Test
    void keepsASecondRunOutAlsoAfterARewrite() {
        Path path = written();
        try (var state = StateFile.open(path)) {
            state.replace("a note", ONE);

            assertThatThrownBy(() -> StateFile.open(path)).hasMessageContaining("another run is using it");
        }
    }
}
