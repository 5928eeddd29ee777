package dev.millrace.testkit.google.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.HexFormat;
import java.util.List;
import java.util.NavigableSet;
import java.util.Optional;

/// One page of a listing that is sorted by name. A token names the last entry given, so changes skip nothing else.
public record Page(List<String> names, Optional<String> nextToken) {
    public static Page of(NavigableSet<String> all, Request request, long pageSize) {
        long size = Math.min(
                pageSize, request.number("maxResults").filter(n -> n > 0).orElse(pageSize));
        NavigableSet<String> rest = request.query("pageToken")
                .filter(token -> !token.isEmpty())
                .map(token -> all.tailSet(decode(token), false))
                .orElse(all);
        List<String> names = rest.stream().limit(size).toList();
        boolean more = !names.isEmpty() && rest.higher(names.getLast()) != null;
        return new Page(
                names,
                more ? Optional.of(HexFormat.of().formatHex(names.getLast().getBytes(UTF_8))) : Optional.empty());
    }

    private static String decode(String token) {
        try {
            return new String(HexFormat.of().parseHex(token), UTF_8);
        } catch (IllegalArgumentException _) {
            throw ApiException.invalid("Invalid page token: " + token);
        }
    }
}
