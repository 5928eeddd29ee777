package dev.millrace.google.storage;

import dev.millrace.core.error.Messages;
import dev.millrace.core.error.UsageException;
import dev.millrace.core.runtime.JobContext;
import dev.millrace.core.store.Store;
import dev.millrace.core.store.StoreSpec;
import dev.millrace.google.client.GoogleAccess;
import java.util.regex.Pattern;

/// A bucket and how to reach it.
///
/// @param contentType of the objects written
public record GcsBucket(String name, GoogleAccess access, String contentType) implements StoreSpec {
    public static final String ANY_CONTENT = "application/octet-stream";

    private static final Pattern NAME = Pattern.compile("[a-z0-9][a-z0-9._-]{1,220}[a-z0-9]");

    public GcsBucket {
        if (!NAME.matcher(name).matches()) {
            // Whatever precedes an @ may be a pair of keys.
            throw new UsageException(
                    (name.contains("@") ? "a text with keys" : Messages.quote(name)) + " is not the name of a bucket");
        }
    }

    public static GcsBucket named(String name, GoogleAccess access) {
        return new GcsBucket(name, access, ANY_CONTENT);
    }

    public String uri(String key) {
        return "gs://" + name + "/" + key;
    }

    /// The name by which users know a key of this bucket.
    public String describe(String key) {
        return uri(Messages.printable(key));
    }

    @Override
    public Store open(JobContext context) {
        return new GcsStore(this, context);
    }
}
