package dev.millrace.core.store;

import dev.millrace.core.error.JobException;
import dev.millrace.core.runtime.JobContext;
import dev.millrace.core.runtime.Log;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/// Selects a key, everything under a directory, or the matches of a pattern. Each alternative of `{a,b}` and
/// `{1..5}` must match something. Alternatives are read in turn, each in key order, and no object twice.
public record Glob(String pattern) implements ObjectSelector {
    /// Up to this many alternatives are looked up one by one; more share one listing.
    private static final int MAX_LOOKUPS = 16;

    /// Whether the text would match anything other than itself.
    public static boolean isPattern(String text) {
        return !new Wildcard(text).isLiteral() || !Braces.expand(text).equals(List.of(text));
    }

    @Override
    public List<ObjectInfo> select(Store store, JobContext context) {
        List<Wildcard> alternatives =
                Braces.expand(pattern).stream().map(Wildcard::new).toList();
        Function<Wildcard, List<ObjectInfo>> find = alternatives.size() <= MAX_LOOKUPS
                ? alternative -> lookUp(store, alternative, context.log())
                : inOneListing(store, alternatives, context.log());
        Map<String, ObjectInfo> selected = new LinkedHashMap<>();
        for (Wildcard alternative : alternatives) {
            List<ObjectInfo> matches = find.apply(alternative);
            if (matches.isEmpty()) {
                Optional<ObjectInfo> named = alternatives.size() > 1 ? store.stat(pattern) : Optional.empty();
                if (named.isPresent()) {
                    return List.of(named.get()); // The braces are part of its name.
                }
                throw new JobException((alternative.isLiteral() ? "there is no file at or under " : "nothing matches ")
                        + store.describe(alternative.text())
                        + (alternatives.size() > 1 ? ", which " + store.describe(pattern) + " names" : ""));
            }
            matches.forEach(object -> selected.putIfAbsent(object.key(), object));
        }
        return List.copyOf(selected.values());
    }

    private static List<ObjectInfo> lookUp(Store store, Wildcard wildcard, Log log) {
        String prefix = wildcard.prefix();
        if (!wildcard.isLiteral()) {
            return matching(store.list(prefix, wildcard.depthAfter(prefix.length())), wildcard);
        }
        if (prefix.isEmpty() || prefix.endsWith("/")) {
            return directory(store, prefix, log);
        }
        return store.stat(prefix).map(List::of).orElseGet(() -> directory(store, prefix + "/", log));
    }

    /// Leaves out hidden files, such as `.DS_Store` and Hadoop's `.crc`.
    private static List<ObjectInfo> directory(Store store, String prefix, Log log) {
        List<ObjectInfo> visible = new ArrayList<>();
        store.list(prefix, Integer.MAX_VALUE).forEach(object -> {
            if (object.key().startsWith(".", prefix.length()) || object.key().indexOf("/.", prefix.length()) >= 0) {
                log.log(Log.Level.INFO, "Skipping the hidden file " + store.describe(object.key()));
            } else {
                visible.add(object);
            }
        });
        return visible;
    }

    private static Function<Wildcard, List<ObjectInfo>> inOneListing(
            Store store, List<Wildcard> alternatives, Log log) {
        String common = alternatives.stream()
                .map(Wildcard::prefix)
                .reduce(Glob::commonPrefix)
                .orElseThrow();
        int depth = alternatives.stream()
                .mapToInt(alternative -> alternative.depthAfter(common.length()))
                .max()
                .orElseThrow();
        NavigableMap<String, ObjectInfo> listing = new TreeMap<>(ObjectInfo.KEY_ORDER);
        store.list(common, depth).forEach(object -> listing.put(object.key(), object));
        return alternative -> {
            String prefix = alternative.prefix();
            if (alternative.isLiteral()) {
                ObjectInfo listed = listing.get(prefix);
                return listed == null ? lookUp(store, alternative, log) : List.of(listed);
            }
            Stream<ObjectInfo> tail = listing.tailMap(prefix, true).values().stream();
            return matching(tail.takeWhile(object -> object.key().startsWith(prefix)), alternative);
        };
    }

    private static List<ObjectInfo> matching(Stream<ObjectInfo> objects, Wildcard wildcard) {
        Predicate<String> matcher = wildcard.matcher();
        return objects.filter(object -> matcher.test(object.key())).toList();
    }

    private static String commonPrefix(String left, String right) {
        int mismatch =
                Arrays.mismatch(left.codePoints().toArray(), right.codePoints().toArray());
        return mismatch < 0 ? left : left.substring(0, left.offsetByCodePoints(0, mismatch));
    }
}
