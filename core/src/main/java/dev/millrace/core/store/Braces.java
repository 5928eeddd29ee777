package dev.millrace.core.store;

import dev.millrace.core.error.Messages;
import dev.millrace.core.error.UsageException;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/// Expands `{a,b}` and `{1..5}` in a pattern. Any other brace is an ordinary character.
public final class Braces {
    private static final int MAX_EXPANSIONS = 1_000_000;
    private static final Pattern GROUP = Pattern.compile("\\{(?:(\\d{1,18})\\.\\.(\\d{1,18})|([^{},]*,[^{}]*))}");

    private Braces() {}

    public static List<String> expand(String pattern) {
        List<String> heads = List.of("");
        Matcher group = GROUP.matcher(pattern);
        int end = 0;
        while (group.find()) {
            long room = MAX_EXPANSIONS / heads.size();
            List<String> members = members(group).limit(room + 1).toList();
            if (members.size() > room) {
                throw new UsageException(
                        Messages.quote(pattern) + " stands for over " + MAX_EXPANSIONS + " names; use * instead");
            }
            String between = pattern.substring(end, group.start());
            heads = heads.stream()
                    .flatMap(head -> members.stream().map(member -> head + between + member))
                    .toList();
            end = group.end();
        }
        String tail = pattern.substring(end);
        return heads.stream().map(head -> head + tail).toList();
    }

    private static Stream<String> members(Matcher group) {
        if (group.group(3) != null) {
            return Arrays.stream(group.group(3).split(",", -1));
        }
        long first = Long.parseLong(group.group(1));
        long second = Long.parseLong(group.group(2));
        // As in ClickHouse, numbers are padded only if the lower bound is written with a leading zero.
        String lower = group.group(first <= second ? 1 : 2);
        int width = lower.startsWith("0") ? lower.length() : 0;
        return LongStream.rangeClosed(Math.min(first, second), Math.max(first, second))
                .mapToObj(Long::toString)
                .map(digits -> "0".repeat(Math.max(0, width - digits.length())) + digits);
    }
}
