package dev.millrace.core.file;

import dev.millrace.core.error.Messages;
import dev.millrace.core.error.UsageException;
import dev.millrace.core.local.LocalFiles;
import dev.millrace.core.local.StandardStreams;
import dev.millrace.core.store.Location;
import dev.millrace.core.store.StoreProvider;
import java.util.ArrayList;
import java.util.List;
import java.util.ServiceLoader;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/// Resolves what users type for a file: a path, `-`, or a URI of a registered store.
public final class Locations {
    private static final Pattern URI_FORM = Pattern.compile("([A-Za-z][A-Za-z0-9+.-]*)://(.*)", Pattern.DOTALL);

    private Locations() {}

    public static Location parse(String text) {
        if (text.isEmpty()) {
            throw new UsageException("a file name cannot be empty");
        }
        if (text.indexOf('\uFFFD') >= 0) {
            String shown = text.replaceFirst("(?is)^(https?://).*", "$1..."); // A URL may hold a secret.
            throw new UsageException("the name " + Messages.quote(shown) + " is not valid in the locale's encoding");
        }
        if (text.equals(StandardStreams.KEY) || text.equals("/dev/stdout")) {
            return new Location(new StandardStreams(), StandardStreams.KEY);
        }
        Matcher uri = URI_FORM.matcher(text);
        if (!uri.matches()) {
            return new Location(LocalFiles.DEFAULT, text);
        }
        List<String> known = new ArrayList<>();
        for (StoreProvider provider : ServiceLoader.load(StoreProvider.class)) {
            if (provider.scheme().equalsIgnoreCase(uri.group(1))) {
                return provider.locate(uri.group(2));
            }
            known.add(provider.scheme() + "://");
        }
        throw new UsageException(
                uri.group(1) + ":// is no place for files; those are at a path, '-' or " + String.join(", ", known));
    }
}
