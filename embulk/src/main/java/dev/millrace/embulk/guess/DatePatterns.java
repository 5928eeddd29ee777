package dev.millrace.embulk.guess;

import dev.millrace.formats.parse.Notation;
import java.util.Iterator;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/// Writes the `format` of a value that is known to be a date, perhaps with a time.
final class DatePatterns {
    private static final Pattern TIME =
            Pattern.compile("(?i)(T?)\\d{1,2}:\\d\\d(:\\d\\d)?(\\.\\d+)?( ?[AP]M)?( ?)(.*)");
    private static final Pattern DATE_PART = Pattern.compile("(\\d{4})|(\\d{1,2})|\\p{Alpha}+");

    private DatePatterns() {}

    static String of(String example, Notation.DateOrder order) {
        Matcher time = TIME.matcher(example);
        return time.find() ? date(example.substring(0, time.start()), order) + time(time) : date(example, order);
    }

    private static String date(String text, Notation.DateOrder order) {
        boolean dayFirst = text.chars().anyMatch(Character::isLetter)
                || (order == Notation.DateOrder.DAY_FIRST && !text.matches("\\d{4}.*"));
        Iterator<String> numbers = (dayFirst ? List.of("%d", "%m") : List.of("%m", "%d")).iterator();
        return DATE_PART.matcher(text).replaceAll(part -> {
            if (part.group(2) != null) {
                return numbers.hasNext() ? numbers.next() : "%y";
            }
            return part.group(1) != null ? "%Y" : "%b";
        });
    }

    private static String time(MatchResult time) {
        String half = time.group(4);
        return time.group(1)
                + (half == null ? "%H:%M" : "%I:%M")
                + (time.group(2) == null ? "" : ":%S")
                + (time.group(3) == null ? "" : ".%N")
                + (half == null ? "" : half.replaceFirst("\\w+", "%p"))
                + (time.group(6).isEmpty() ? "" : time.group(5) + "%z");
    }
}
