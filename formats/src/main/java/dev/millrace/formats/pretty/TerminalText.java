package dev.millrace.formats.pretty;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.core.error.Messages;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetDecoder;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/// Makes text safe for a terminal, and measures it in the terminal's cells.
final class TerminalText {
    private static final Pattern GRAPHEME = Pattern.compile("\\X");

    /// All that a terminal could act on, but for line feeds, and the joiners and tags that emoji and scripts need.
    private static final Pattern HIDDEN =
            Pattern.compile("[\\p{Cc}\\p{Cf}&&[^\\n\\x{200C}\\x{200D}\\x{E0020}-\\x{E007F}]]");

    private static final int EMOJI_SELECTOR = 0xFE0F;

    /// The first and last code point of each range that is wide or full-width in East Asian text.
    private static final int[] WIDE = {
        0x1100, 0x115F, 0x2329, 0x232A, 0x2E80, 0x303E, 0x3041, 0x3247, 0x3250, 0xA4CF, 0xA960, 0xA97F, 0xAC00, 0xD7A3,
        0xF900, 0xFAFF, 0xFE10, 0xFE19, 0xFE30, 0xFE6F, 0xFF01, 0xFF60, 0xFFE0, 0xFFE6, 0x16FE0, 0x1B2FF, 0x1F200,
                0x1F265,
        0x20000, 0x3FFFD
    };

    private TerminalText() {}

    /// Spells out control characters other than the line feed, and bytes that are not UTF-8.
    static String visible(byte[] data, int start, int end) {
        return HIDDEN.matcher(decode(ByteBuffer.wrap(data, start, end - start)))
                .replaceAll(hidden -> Matcher.quoteReplacement(Messages.printable(hidden.group())));
    }

    private static CharBuffer decode(ByteBuffer bytes) {
        CharsetDecoder decoder = UTF_8.newDecoder();
        var text = CharBuffer.allocate(bytes.remaining() * "\\xFF".length());
        while (decoder.decode(bytes, text, true).isError()) {
            text.put("\\x").put(HexFormat.of().withUpperCase().toHexDigits(bytes.get()));
        }
        return text.flip();
    }

    /// The width of one visible line.
    static int width(String line) {
        return line.chars().allMatch(c -> c < 0x7F)
                ? line.length()
                : GRAPHEME.matcher(line)
                        .results()
                        .mapToInt(found -> graphemeWidth(found.group()))
                        .sum();
    }

    private static int graphemeWidth(String grapheme) {
        int first = grapheme.codePointAt(0);
        boolean emoji = Character.isEmojiPresentation(first)
                || (Character.isEmoji(first) && grapheme.indexOf(EMOJI_SELECTOR) > 0);
        return emoji
                ? 2
                : grapheme.codePoints().map(TerminalText::codePointWidth).sum();
    }

    private static int codePointWidth(int codePoint) {
        int type = Character.getType(codePoint);
        boolean joinsHangul = codePoint >= 0x1160 && codePoint <= 0x11FF;
        if (type == Character.NON_SPACING_MARK
                || type == Character.ENCLOSING_MARK
                || type == Character.FORMAT
                || joinsHangul) {
            return 0;
        }
        int place = Arrays.binarySearch(WIDE, codePoint);
        return place >= 0 || ~place % 2 == 1 ? 2 : 1;
    }
}
