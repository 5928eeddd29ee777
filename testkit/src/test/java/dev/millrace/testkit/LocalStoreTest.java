package dev.millrace.testkit;

import dev.millrace.core.local.LocalFiles;
import dev.millrace.core.store.StoreSpec;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;

class LocalStoreTest extends StoreContract {
    @TempDir
    private Path directory;

    @Override
    protected StoreSpec spec() {
        return LocalFiles.DEFAULT;
    }

    @Override
    protected String root() {
        return directory + "/";
    }

    @Override
    protected void put(String key, byte[] content) throws IOException {
        Files.createDirectories(Path.of(key).getParent());
        Files.write(Path.of(key), content);
    }

    @Override
    protected byte[] get(String key) throws IOException {
        return Files.readAllBytes(Path.of(key));
    }

    @Override
    protected void delete(String key) throws IOException {
        Files.delete(Path.of(key));
    }

    @Override
    protected boolean hasStagedData(String key) throws IOException {
        try (Stream<Path> files = Files.walk(directory)) {
            return files.anyMatch(file -> !Path.of(key).startsWith(file));
        }
    }
}
