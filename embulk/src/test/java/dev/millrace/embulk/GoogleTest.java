package dev.millrace.embulk;

import dev.millrace.testkit.google.GoogleStandIn;
import dev.millrace.testkit.google.settings.Limit;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/// Points the configs of each test at a stand-in of its own, with the bucket `lake` and the dataset `data`.
abstract class GoogleTest extends WorkspaceTest {
    private static final List<String> ENDPOINTS = List.of("STORAGE_EMULATOR_HOST", "BIGQUERY_EMULATOR_HOST");

    GoogleStandIn google;

    /// The options that name the stand-in's key.
    String key;

    @BeforeEach
    void startGoogle(@TempDir Path directory) {
        google = GoogleStandIn.start(directory);
        google.storage().createBucket("lake");
        google.bigQuery().createDataset("data");
        google.limits().set(Limit.TABLE_OPERATIONS_PER_10_SECONDS, 100);
        key = "auth_method: json_key, json_keyfile: " + google.keyFile();
        ENDPOINTS.forEach(name -> System.setProperty(name, google.endpoint().toString()));
    }

    @AfterEach
    void stopGoogle() {
        ENDPOINTS.forEach(System::clearProperty);
        google.close();
    }
}
