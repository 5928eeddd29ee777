package dev.millrace.embulk.filter;

import dev.millrace.core.job.Transform;
import dev.millrace.core.type.Schema;
import dev.millrace.embulk.config.Section;
import dev.millrace.embulk.config.Value;
import dev.millrace.embulk.plugin.FilterPlugin;
import dev.millrace.embulk.plugin.Upstream;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/// `filters: [{type: rename}]`. Two columns may share a name until the last rule has been applied.
final class RenameFilter implements FilterPlugin {
    private static final int USUAL_MAX_LENGTH = 128;

    private enum Rule {
        LOWER_TO_UPPER,
        UPPER_TO_LOWER,
        TRUNCATE,
        REGEX_REPLACE,
        CHARACTER_TYPES,
        FIRST_CHARACTER_TYPES,
        UNIQUE_NUMBER_SUFFIX
    }

    @Override
    public Transform configure(Section options, Upstream rows) {
        Schema input = rows.schema();
        List<String> names = new ArrayList<>(input.names());
        options.find("columns")
                .ifPresent(columns -> columns.section().entries().forEach((old, value) -> {
                    int index = value.parse(_ -> Reshaping.indexOf(old, input));
                    names.set(index, columns.section().requireName(old).text());
                }));
        for (Value rule : options.list("rules")) {
            names.replaceAll(rule(rule.section(), List.copyOf(names)));
        }
        List<Reshaping.Output> columns = Reshaping.unchanged(input);
        columns.replaceAll(column -> column.named(names.get(column.source())));
        return Reshaping.of(options, columns);
    }

    /// The result is to be applied to each of the names in turn.
    private static UnaryOperator<String> rule(Section rule, List<String> names) {
        return switch (rule.require("rule").lowerCaseChoice(Rule.class)) {
            case LOWER_TO_UPPER -> name -> name.toUpperCase(Locale.ROOT);
            case UPPER_TO_LOWER -> name -> name.toLowerCase(Locale.ROOT);
            case TRUNCATE -> {
                int length = rule.integer("max_length", USUAL_MAX_LENGTH, 1);
                yield name -> NumberSuffixes.cut(name, length);
            }
            case REGEX_REPLACE -> regexReplace(rule.require("match"), rule.require("replace"));
            case CHARACTER_TYPES -> {
                Pattern others = Pattern.compile(otherCharacter(rule));
                String replacement =
                        rule.find("replace").map(RenameFilter::character).orElse("_");
                yield name -> others.matcher(name).replaceAll(Matcher.quoteReplacement(replacement));
            }
            case FIRST_CHARACTER_TYPES -> firstCharacter(rule);
            case UNIQUE_NUMBER_SUFFIX -> new NumberSuffixes(rule, names);
        };
    }

    private static UnaryOperator<String> regexReplace(Value match, Value replacement) {
        return name -> {
            try {
                return name.replaceAll(match.text(), replacement.text());
            } catch (PatternSyntaxException e) {
                throw match.error("not a regular expression: " + e.getDescription());
            } catch (IllegalArgumentException | IndexOutOfBoundsException e) {
                throw replacement.error("not a replacement for this pattern: " + e.getMessage());
            }
        };
    }

    private static UnaryOperator<String> firstCharacter(Section rule) {
        Optional<String> replacement = rule.find("replace").map(RenameFilter::character);
        Optional<String> prefix = rule.find("prefix").map(RenameFilter::character);
        if (replacement.isPresent() == prefix.isPresent()) {
            throw rule.error("give either 'replace' or 'prefix'");
        }
        Pattern first = Pattern.compile("^" + otherCharacter(rule));
        String start = replacement
                .map(Matcher::quoteReplacement)
                .orElseGet(() -> Matcher.quoteReplacement(prefix.orElseThrow()) + "$0");
        return name -> first.matcher(name).replaceFirst(start);
    }

    /// A regular expression for one character that the rule does not let pass.
    private static String otherCharacter(Section rule) {
        var passing = new StringBuilder();
        for (Value type : rule.list("pass_types")) {
            if (!Set.of("a-z", "A-Z", "0-9").contains(type.text())) {
                throw type.expected("a-z, A-Z or 0-9");
            }
            passing.append(type.text());
        }
        rule.text("pass_characters", "").codePoints().forEach(point -> passing.append("\\x{%x}".formatted(point)));
        return passing.isEmpty() ? "(?s:.)" : "[^" + passing + "]";
    }

    static String character(Value value) {
        if (value.text().codePoints().count() != 1) {
            throw value.expected("one character");
        }
        return value.text();
    }
}
