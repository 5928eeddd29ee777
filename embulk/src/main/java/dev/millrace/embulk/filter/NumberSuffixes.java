package dev.millrace.embulk.filter;

import dev.millrace.core.error.Messages;
import dev.millrace.embulk.config.Section;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
/// The rule `unique_number_suffix`: given the names in turn, it makes `x, x, x` into `x, x_2, x_3`.

final class NumberSuffixes implements UnaryOperator<String> {
    private static final int LEAST_MAX_LENGTH = 8;
    private static final int MAX_DIGITS = 100;

    private final Section rule;
    private final String delimiter;
    private final int digits;
    private final int maxLength;
    private final long offset;
    private final Set<String> originals;
    private final Set<String> given = new HashSet<>();
    private final Map<String, Long> counts = new HashMap<>();

    NumberSuffixes(Section rule, List<String> names) {
        this.rule = rule;
        this.delimiter = rule.find("delimiter").map(RenameFilter::character).orElse("_");
        this.digits =
                rule.find("digits").map(value -> value.integer(1, MAX_DIGITS)).orElse(1);
        this.maxLength = rule.integer("max_length", Integer.MAX_VALUE, LEAST_MAX_LENGTH);
        this.offset = rule.integer("offset", 1, 0);
        this.originals = Set.copyOf(names);
    }

    /// The first `length` UTF-16 units, as Embulk counts, but never half a character.
    static String cut(String name, int length) {
        if (name.length() <= length) {
            return name;
        }
        return name.substring(0, Character.isLowSurrogate(name.charAt(length)) ? length - 1 : length);
    }

    @Override
    public String apply(String name) {
        if (given.add(cut(name, maxLength))) {
            counts.merge(name, 1L, Long::sum);
            return cut(name, maxLength);
        }
        while (true) {
            long number = offset + counts.merge(name, 1L, Long::sum) - 1;
            String suffix = delimiter + String.format(Locale.ROOT, "%0" + digits + "d", number);
            if (suffix.length() > maxLength) {
                throw rule.error("the suffix " + Messages.quote(suffix) + " is longer than 'max_length'");
            }
            String numbered = cut(name, maxLength - suffix.length()) + suffix;
            if (!originals.contains(numbered) && given.add(numbered)) {
                return numbered;
            }
        }
    }
}
