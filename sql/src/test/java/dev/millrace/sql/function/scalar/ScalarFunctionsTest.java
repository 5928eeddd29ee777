package dev.millrace.sql.function.scalar;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.sql.function.Library;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class ScalarFunctionsTest {
    private static final List<String> NAMES = new Library(ScalarFunctions.GROUPS).names();

    @Test
    void everyFunctionHasACaseThatGivesAnAnswer() throws IOException {
        var cases = new StringBuilder();
        try (var files = Files.newDirectoryStream(Path.of("src/test/resources/differential"), "functions-*.sql")) {
            for (Path file : files) {
                Files.readAllLines(file).stream()
                        .filter(line -> !line.startsWith("!") && !line.startsWith("--"))
                        .forEach(line -> cases.append(line).append('\n'));
            }
        }
        Set<String> called = Pattern.compile("(\\w+)\\(")
                .matcher(cases)
                .results()
                .map(call -> call.group(1))
                .collect(Collectors.toSet());
        assertThat(NAMES)
                .isNotEmpty()
                .filteredOn(name -> !called.contains(name))
                .isEmpty();
    }
}
