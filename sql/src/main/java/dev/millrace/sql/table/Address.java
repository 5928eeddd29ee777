package dev.millrace.sql.table;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.core.error.UsageException;
import dev.millrace.core.file.Locations;
import dev.millrace.core.http.HttpSite;
import dev.millrace.core.local.LocalFiles;
import dev.millrace.core.runtime.Secret;
import dev.millrace.core.store.Glob;
import dev.millrace.core.store.Location;
import dev.millrace.core.store.StoreSpec;
import dev.millrace.s3.S3Credentials;
import dev.millrace.s3.S3Url;
import java.net.URLEncoder;
import java.nio.file.Path;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// Where a table's files are.
///
/// @param location with its key decoded
/// @param glob selects what the address names
/// @param inBucket whether ClickHouse's `s3_` settings apply to it, or else those of the `File` engine
public record Address(Location location, Glob glob, boolean isPattern, boolean inBucket) {
    static Address ofPath(String path) {
        if (path.contains("://")) {
            throw new UsageException("this takes a local path; for a URL, use the function s3 or url");
        }
        return of(Locations.parse(path), false);
    }

    /// A file of the catalog's own, which does not exist before the first insert.
    static Address ofStorage(Path file) {
        String encoded = URLEncoder.encode(file.toString(), UTF_8)
                .replace("+", "%20")
                .replace("*", "%2A")
                .replace("%2F", "/");
        return new Address(
                new Location(LocalFiles.DEFAULT, file.toString()), new Glob(encoded, true, true), false, false);
    }

    static Address ofWeb(String url, Map<String, Secret> headers) {
        return of(HttpSite.locate(url, headers), false);
    }

    /// Without keys, `gs://` is reached with Google's own credentials; with keys, through its S3 interface.
    static Address ofBucket(String url, @Nullable S3Credentials keys) {
        S3Url parsed = S3Url.parse(url);
        StoreSpec store = keys == null && url.matches("(?is)gc?s://.*")
                ? Locations.parse("gs://" + parsed.bucket()).store()
                : keys == null ? parsed.store() : parsed.store().withCredentials(keys);
        return new Address(new Location(store, parsed.key()), parsed.glob(), parsed.isPattern(), true);
    }

    private static Address of(Location location, boolean inBucket) {
        return new Address(location, new Glob(location.key()), Glob.isPattern(location.key()), inBucket);
    }
}
