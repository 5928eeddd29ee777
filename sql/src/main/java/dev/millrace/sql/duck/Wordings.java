package dev.millrace.sql.duck;

import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/// Says in the user's terms what DuckDB says of a value, where it would name its own types, columns or settings.
final class Wordings {
    private record Rule(String pattern, String wording) {}

    private static final Pattern INTEGER = Pattern.compile("(U?)INT(\\d+)");
    private static final String WIDER = "; convert to a wider type first";
    private static final List<Rule> RULES = List.of(
            new Rule(
                    "Type \\w+ with value (\\S+) can't be cast .*? destination type (\\w+).*",
                    "$1 is out of range for $2" + WIDER),
            new Rule(
                    "Casting value \"(\\S+)\" to type DECIMAL\\((\\d+),(\\d+)\\) failed.*",
                    "$1 is out of range for Decimal($2, $3)" + WIDER),
            new Rule("Could not cast value (\\S+) to DECIMAL.*", "$1 is out of range for the Decimal" + WIDER),
            new Rule("Overflow in (\\w+) of (U?INT\\d+) \\((.*)\\)!", "the $1 $3 is out of range for $2" + WIDER),
            new Rule("Overflow in (\\w+) of DECIMAL.*", "the $1 of Decimals is out of range" + WIDER),
            new Rule("Overflow in negation.*", "the negation of the least integer is out of range" + WIDER),
            new Rule("Date and time not in timestamp range.*", "a date is outside the years 0 to 9999"),
            new Rule(
                    "More than one row returned by a subquery.*",
                    "a subquery that stands for a value gave more than one row; aggregate it or add LIMIT 1"),
            new Rule(
                    "((?:missing [)\\]]|unexpected \\)|invalid (?:perl operator|escape sequence|character "
                            + "class|repetition size|named capture)|no argument for repetition|bad "
                            + "repetition|trailing \\\\).*)",
                    "a regular expression is not valid RE2: $1"));

    private Wordings() {}

    static Optional<String> of(String firstLine) {
        for (Rule rule : RULES) {
            Matcher parts = Pattern.compile(rule.pattern).matcher(firstLine);
            if (parts.matches()) {
                return Optional.of(
                        INTEGER.matcher(parts.replaceFirst(rule.wording)).replaceAll("$1Int$2"));
            }
        }
        return Optional.empty();
    }
}
