package dev.millrace.formats.json.read;

import dev.millrace.core.type.Schema;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/// Seeded JSON records for [#SCHEMA], in any of the layouts and spellings that the syntax allows.
final class RandomObjects {
    static final Schema SCHEMA = Schema.parse("id Int64, `a \"key\"/é` Nullable(String), x Nullable(Float64), "
            + "a_name_that_is_longer_than_two_words Nullable(Bool), j Nullable(JSON)");

    private static final String[] PIECES = {
        "a", "\"", "\\", "/", "\n{", "},{", "\t", "\1", "é", "日本", "😀", "null", " ", "plain text of some length"
    };
    private static final String[] NUMBERS = {"0", "-0.0", "1.5", "1e+3", "-2.5E-7", "123456789.125"};

    private final Random random;
    private final String[] spaces;
    private final int disorder;

    RandomObjects(long seed) {
        this.random = new Random(seed);
        this.spaces = new String[][] {{""}, {" "}, {"", "", "", " ", "\n", "\r\n\t"}}[random.nextInt(3)];
        this.disorder = 1 + random.nextInt(20);
    }

    String document() {
        boolean array = random.nextInt(3) == 0;
        String separator = array ? pick(",", ",\n", " ,\n  ") : pick("\n", "\n", "\r\n", "\n\n", "", " ");
        return Stream.generate(this::record)
                .limit(random.nextInt(40))
                .collect(Collectors.joining(separator, array ? "[" : "", (array ? "]" : "") + pick("", "\n")));
    }

    private String record() {
        List<String> members = new ArrayList<>();
        members.add(member(SCHEMA.field(1).name(), random.nextInt(5) == 0 ? "null" : string(text())));
        members.add(member("x", random.nextInt(5) == 0 ? "null" : pick(NUMBERS)));
        members.add(member(SCHEMA.field(3).name(), pick("true", "false", "null")));
        members.add(member("j", value(0)));
        members.add(member("other" + random.nextInt(2), value(0)));
        members.removeIf(_ -> random.nextInt(disorder + 1) == 0);
        members.addFirst(member("id", Long.toString(random.nextLong() >> random.nextInt(64))));
        if (random.nextInt(disorder) == 0) {
            Collections.shuffle(members, random);
        }
        return "{" + String.join(",", members) + "}";
    }

    private String member(String key, String value) {
        return pick(spaces) + string(key) + pick(spaces) + ":" + pick(spaces) + value + pick(spaces);
    }

    private String value(int depth) {
        return switch (random.nextInt(depth < 3 ? 6 : 3)) {
            case 0 -> pick(NUMBERS);
            case 1 -> pick("true", "false", "null");
            case 2 -> string(text());
            case 3 -> items("{", () -> member(text(), value(depth + 1)), "}");
            case 4 -> items("[", () -> pick(spaces) + value(depth + 1), "]");
            // Objects that look like records mislead the guess.
            default -> items("[", () -> pick("", "\n") + "{\"id\":1}", "]");
        };
    }

    private String items(String opening, Supplier<String> item, String closing) {
        return Stream.generate(item)
                .limit(random.nextInt(4))
                .collect(Collectors.joining(",", opening, pick(spaces) + closing));
    }

    private String text() {
        return Stream.generate(() -> pick(PIECES)).limit(random.nextInt(4)).collect(Collectors.joining());
    }

    private String string(String text) {
        boolean numbered = random.nextInt(2 * disorder) == 0;
        var out = new StringBuilder("\"");
        text.chars().forEach(c -> {
            int known = "\"\\\n\t/".indexOf(c);
            if (known >= 0 && !numbered) {
                out.append('\\').append("\"\\nt/".charAt(known));
            } else {
                out.append(numbered || c < ' ' ? "\\u%04x".formatted(c) : Character.toString(c));
            }
        });
        return out.append('"').toString();
    }

    private String pick(String... choices) {
        return choices[random.nextInt(choices.length)];
    }
}
