package dev.millrace.core.http;

import dev.millrace.core.error.Messages;
import dev.millrace.core.error.UsageException;
import dev.millrace.core.runtime.Secret;
import dev.millrace.core.store.Braces;
import dev.millrace.core.store.Percent;
import java.net.URI;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/// Maps keys to URLs. If braces make several queries, a key starts with the number of its query and a space, so that
/// no key holds one.
final class Addresses {
    private static final int MAX_URLS = 10_000;
    private static final String ILLEGAL = " \"<>\\^`{|}";

    private final List<String> queries;

    Addresses(Secret query) {
        try {
            this.queries = Braces.expand(query.reveal()).stream().distinct().toList();
        } catch (UsageException _) {
            throw tooMany(); // Its message has the query in it.
        }
    }

    List<String> keys(String pattern) {
        List<String> urls = Braces.expand(pattern);
        if ((long) urls.size() * queries.size() > MAX_URLS) {
            throw tooMany();
        }
        return queries.size() == 1
                ? urls
                : urls.stream()
                        .flatMap(url -> IntStream.rangeClosed(1, queries.size()).mapToObj(number -> number + " " + url))
                        .toList();
    }

    private static UsageException tooMany() {
        return new UsageException("the braces of a URL may stand for at most " + MAX_URLS + " URLs");
    }

    String describe(String key) {
        return Messages.printable(url(key)) + (queries.size() == 1 ? "" : " (query " + number(key) + ")");
    }

    URI uri(String key) {
        String query = queries.get(number(key) - 1);
        return parse(url(key) + (query.isEmpty() ? "" : "?" + query))
                .filter(uri -> uri.getHost() != null)
                .orElseThrow(HttpSite::malformed);
    }

    /// Escapes what a browser would. The parser's own complaint would repeat the text.
    static Optional<URI> parse(String text) {
        try {
            return Optional.of(new URI(Percent.encode(text, c -> c > '~' || ILLEGAL.indexOf(c) >= 0)));
        } catch (java.net.URISyntaxException _) {
            return Optional.empty();
        }
    }

    private int number(String key) {
        return queries.size() == 1 ? 1 : Integer.parseInt(key.substring(0, key.indexOf(' ')));
    }

    private String url(String key) {
        return queries.size() == 1 ? key : key.substring(key.indexOf(' ') + 1);
    }
}
