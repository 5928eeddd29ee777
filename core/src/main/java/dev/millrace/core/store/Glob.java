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
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/// Selects a key, everything under a directory, or the matches of a pattern. Each alternative of `{a,b}` and
/// `{1..5}` must match something. Alternatives are read in turn, each in key order, and no object twice.
///
/// @param encoded whether the pattern is percent-encoded; what is encoded is never a wildcard
/// @param mayBeEmpty whether it may match nothing at all
public record Glob(String pattern, boolean encoded, boolean mayBeEmpty) implements ObjectSelector {
    /// Up to this many alternatives are looked up one by one; more share one listing.
    private static final int MAX_LOOKUPS = 16;

    public Glob(String pattern) {
        this(pattern, false, false);
    }

    /// The same pattern for files that may not exist yet, such as those of a new table.
    public Glob orNothing() {
        return new Glob(pattern, encoded, true);
    }

    private String literal(String text) {
        return encoded ? Percent.decode(text) : text;
    }

    /// Whether the text would match anything other than itself.
    public static boolean isPattern(String text) {
        return !new Wildcard(text, UnaryOperator.identity()).isLiteral()
                || !Braces.expand(text).equals(List.of(text));
    }

    @Override
    public List<ObjectInfo> select(Store store, JobContext context) {
        return store.keysNamedBy(pattern).map(keys -> named(store, keys)).orElseGet(() -> matches(store, context));
    }

    private static List<ObjectInfo> named(Store store, List<String> keys) {
        return keys.stream()
                .distinct()
                .map(key -> store.stat(key)
                        .orElseThrow(() -> new JobException("there is no file at " + store.describe(key))))
                .toList();
    }

    private List<ObjectInfo> matches(Store store, JobContext context) {
        List<Wildcard> alternatives = Braces.expand(pattern).stream()
                .map(text -> new Wildcard(text, this::literal))
                .toList();
        Function<Wildcard, List<ObjectInfo>> find = alternatives.size() <= MAX_LOOKUPS
                ? alternative -> lookUp(store, alternative, context.log())
                : inOneListing(store, alternatives, context.log());
        Map<String, ObjectInfo> selected = new LinkedHashMap<>();
        for (Wildcard alternative : alternatives) {
            List<ObjectInfo> matches = find.apply(alternative);
            if (matches.isEmpty()) {
                Optional<ObjectInfo> named = alternatives.size() > 1 ? store.stat(literal(pattern)) : Optional.empty();
                if (named.isPresent()) {
                    return List.of(named.get()); // The braces are part of its name.
                }
                if (mayBeEmpty
                        && selected.isEmpty()
                        && alternatives.stream().skip(1).map(find).allMatch(List::isEmpty)) {
                    return List.of();
                }
                throw new JobException((alternative.isLiteral() ? "there is no file at or under " : "nothing matches ")
                        + store.describe(alternative.text())
                        + (alternatives.size() > 1 ? ", which " + store.describe(literal(pattern)) + " names" : ""));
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

    /// Whether any name of the key below the directory starts with a dot.
    public static boolean isHidden(String key, String directory) {
        return key.startsWith(".", directory.length()) || key.indexOf("/.", directory.length()) >= 0;
    }

    /// Leaves out hidden files, such as `.DS_Store` and Hadoop's `.crc`.
    private static List<ObjectInfo> directory(Store store, String prefix, Log log) {
        List<ObjectInfo> visible = new ArrayList<>();
        store.list(prefix, Integer.MAX_VALUE).forEach(object -> {
            if (isHidden(object.key(), prefix)) {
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
