package dev.millrace.google.client;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CredentialsTest {
    @Test
    void aMissingKeyFileIsToldFromAMalformedOne(@TempDir Path directory) throws IOException {
        Path file = Files.writeString(directory.resolve("key.json"), "{");
        assertThat(Credentials.flawOfFile(file.toString())).contains("must be the JSON key");
        assertThat(Credentials.flawOfFile("{\"private_key\": \"hush\"}"))
                .contains("does not exist")
                .doesNotContain("hush");
    }
}
