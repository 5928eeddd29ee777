package dev.millrace.google.storage;

import dev.millrace.core.store.StoreSpec;
import dev.millrace.google.StandInTest;
import dev.millrace.testkit.StoreContract;
import dev.millrace.testkit.google.GoogleStandIn;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

class GcsStoreTest extends StoreContract {
    private static final String BUCKET = "lake";

    private GoogleStandIn google;
    private GcsBucket spec;

    @BeforeEach
    void start(@TempDir Path directory) throws IOException {
        google = GoogleStandIn.start(directory);
        google.storage().createBucket(BUCKET);
        spec = GcsBucket.named(BUCKET, StandInTest.accessTo(google));
    }

    @AfterEach
    void stop() {
        google.close();
    }

    @Override
    protected StoreSpec spec() {
        return spec;
    }

    @Override
    protected String root() {
        return "";
    }

    @Override
    protected boolean allowsLineBreaksInKeys() {
        return false;
    }

    @Override
    protected void put(String key, byte[] content) {
        google.storage().put(BUCKET, key, content);
    }

    @Override
    protected byte[] get(String key) {
        return google.storage().get(BUCKET, key);
    }

    @Override
    protected void delete(String key) {
        google.storage().delete(BUCKET, key);
    }

    @Override
    protected boolean hasStagedData(String key) {
        return google.storage().openUploads() > 0
                || google.storage().names(BUCKET).stream().anyMatch(Composition::isStaged);
    }
}
