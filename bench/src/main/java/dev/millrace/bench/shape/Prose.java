package dev.millrace.bench.shape;

import java.util.List;
import java.util.random.RandomGenerator;

/// Long text with line breaks, commas and quotes, in scripts of one to four bytes a character. Most line breaks in
/// the file end no record, which is the hard case for a reader that starts in the middle.
public final class Prose implements Shape {
    private enum Script {
        LATIN('a', 'z'),
        GREEK('α', 'ω'),
        CYRILLIC('а', 'я'),
        ARABIC(0x627, 0x63A),
        DEVANAGARI(0x915, 0x939),
        HAN(0x4E00, 0x9FA5),
        HANGUL(0xAC00, 0xD7A3),
        EMOJI(0x1F600, 0x1F64F);

        private final int first;
        private final int last;

        Script(int first, int last) {
            this.first = first;
            this.last = last;
        }

        void appendWord(RandomGenerator random, StringBuilder text) {
            for (int letters = random.nextInt(2, 9); letters > 0; letters--) {
                text.appendCodePoint(random.nextInt(first, last + 1));
            }
        }
    }

    @Override
    public List<Column> columns() {
        return List.of(
                new Column("id", ColumnType.UINT32),
                new Column("script", ColumnType.LABEL),
                new Column("title", ColumnType.TEXT),
                new Column("body", ColumnType.TEXT));
    }

    @Override
    public Rows rows(RandomGenerator random) {
        Script[] scripts = Script.values();
        return cells -> {
            Script script = scripts[random.nextInt(scripts.length)];
            cells.integer(random.nextInt(Integer.MAX_VALUE));
            cells.text(script.name());
            cells.text(words(random.nextInt(2, 8), script, random));
            cells.text(words(random.nextInt(20, 300), script, random));
        };
    }

    private static String words(int count, Script script, RandomGenerator random) {
        var text = new StringBuilder();
        script.appendWord(random, text);
        for (int i = 1; i < count; i++) {
            int dice = random.nextInt(100);
            text.append(dice < 8 ? ".\n" : dice < 18 ? ", " : " ");
            String quote = random.nextInt(100) == 0 ? "\"" : "";
            script.appendWord(random, text.append(quote));
            text.append(quote);
        }
        return text.toString();
    }
}
