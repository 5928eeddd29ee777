package dev.millrace.testkit.google.load;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;

/// Checks that text is well formed, and measures it.
final class Unicode {
    private Unicode() {}

    static String decode(byte[] bytes, int length) throws CharacterCodingException {
        var text = new String(bytes, 0, length, UTF_8);
        return text.indexOf('\uFFFD') < 0
                ? text
                : UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes, 0, length)).toString();
    }

    /// JSON's escapes can spell half a surrogate pair.
    static String paired(String text) {
        for (int i = 0; i < text.length(); ) {
            int point = text.codePointAt(i);
            if (point >= Character.MIN_SURROGATE && point <= Character.MAX_SURROGATE) {
                throw new BadRecord("A string holds a lone surrogate");
            }
            i += Character.charCount(point);
        }
        return text;
    }

    /// Whether the text is more than `limit` bytes of UTF-8.
    static boolean exceeds(String text, long limit) {
        return text.length() * 3L > limit && text.getBytes(UTF_8).length > limit;
    }
}
