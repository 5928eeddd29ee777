package dev.millrace.testkit.google.job;

import dev.millrace.testkit.google.http.ApiException;
import dev.millrace.testkit.google.load.SourceFile;
import dev.millrace.testkit.google.settings.Limit;
import dev.millrace.testkit.google.storage.StoredObject;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/// The `sourceUris` of a load.
final class SourceUris {
    private static final Pattern URI_FORM = Pattern.compile("gs://([^/*]+)/([^*]*)(?:\\*([^*]*))?");
    private static final Pattern FORBIDDEN = Pattern.compile("(?<!^gs:)//|#\\d+$");

    private final List<String> uris;
    private final Backend backend;

    SourceUris(List<String> uris, Backend backend) {
        this.uris = uris;
        this.backend = backend;
        backend.limits().check(Limit.SOURCE_URIS, uris.size(), "source URIs");
        uris.forEach(SourceUris::parse);
    }

    private static Matcher parse(String uri) {
        Matcher match = URI_FORM.matcher(uri);
        if (!match.matches() || FORBIDDEN.matcher(uri).find()) {
            throw ApiException.invalid("Invalid source URI: " + uri);
        }
        return match;
    }

    /// The objects that they name at this moment. One that is named twice is loaded twice.
    List<SourceFile> resolve() {
        require("storage.buckets.get");
        require("storage.objects.get");
        var files = new ArrayList<SourceFile>();
        for (String uri : uris) {
            List<StoredObject> objects = find(parse(uri));
            if (objects.isEmpty()) {
                throw ApiException.notFound("Not found: URI " + uri);
            }
            for (StoredObject object : objects) {
                if (!object.property("contentEncoding").isEmpty()) {
                    throw ApiException.invalid("An object with a contentEncoding may be misread: " + object.uri());
                }
                files.add(new SourceFile(object.uri(), object.content()));
            }
        }
        return files;
    }

    private List<StoredObject> find(Matcher uri) {
        String prefix = uri.group(2);
        String suffix = uri.group(3);
        if (suffix == null) {
            return backend.buckets().find(uri.group(1), prefix).stream().toList();
        }
        require("storage.objects.list");
        return backend.buckets().list(uri.group(1), prefix).stream()
                .filter(object -> object.name().substring(prefix.length()).endsWith(suffix))
                .toList();
    }

    private void require(String permission) {
        if (!backend.permissions().holds(permission)) {
            throw new ApiException(
                    403, "accessDenied", "Access Denied: File " + uris.getFirst() + ": " + permission + " denied.");
        }
    }
}
