package dev.millrace.embulk.input;

import dev.millrace.core.error.JobException;
import dev.millrace.core.error.Messages;
import dev.millrace.core.store.ObjectInfo;
import dev.millrace.core.store.Store;
import dev.millrace.embulk.config.Section;
import dev.millrace.embulk.config.Value;
import java.io.Serializable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Stream;

/// The objects that an input's options cover, whether or not an earlier run has loaded them.
sealed interface Listing extends Serializable {
    /// In key order.
    Stream<ObjectInfo> list(Store store);

    /// A text that stays the same for as long as the listing covers the same keys.
    String scope(Store store);

    /// Says that there are none.
    String describeNone(Store store);

    /// Everything under a directory, or else the files and directories whose paths start with the prefix.
    record Local(String prefix) implements Listing {
        @Override
        public Stream<ObjectInfo> list(Store store) {
            boolean namesDirectory = !prefix.isEmpty() && !prefix.endsWith("/") && Files.isDirectory(Path.of(prefix));
            String start = namesDirectory ? prefix + "/" : prefix;
            String directory = start.substring(0, start.lastIndexOf('/') + 1);
            if (!Files.isDirectory(Path.of(directory))) {
                throw new JobException("cannot list " + directory + ": no such directory");
            }
            return store.list(start, Integer.MAX_VALUE);
        }

        @Override
        public String describeNone(Store store) {
            String hint = prefix.contains("*") ? "; path_prefix takes no wildcards" : "";
            return "no file's path starts with " + Messages.quote(prefix) + hint;
        }

        @Override
        public String scope(Store store) {
            return prefix;
        }
    }

    /// The objects under a prefix that are not empty.
    ///
    /// @param pattern a regular expression that is searched for in each key
    record Bucket(String prefix, String pattern) implements Listing {
        static Bucket read(Section options, String prefix) {
            return new Bucket(
                    prefix,
                    options.find("path_match_pattern").map(Bucket::pattern).orElse(""));
        }

        private static String pattern(Value value) {
            try {
                return Pattern.compile(value.text()).pattern();
            } catch (PatternSyntaxException e) {
                throw value.error("not a regular expression: " + e.getDescription());
            }
        }

        @Override
        public Stream<ObjectInfo> list(Store store) {
            Predicate<String> matches = Pattern.compile(pattern).asPredicate();
            return store.list(prefix, Integer.MAX_VALUE)
                    .filter(object -> object.size() > 0 && matches.test(object.key()));
        }

        @Override
        public String describeNone(Store store) {
            return "no object with content starts with " + store.describe(prefix)
                    + (pattern.isEmpty() ? "" : " and matches " + Messages.quote(pattern));
        }

        @Override
        public String scope(Store store) {
            return store.describe(prefix) + "\n" + pattern;
        }
    }
}
