package dev.millrace.formats.charset;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.core.bytes.Words;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/// Remembers what the JDK's decoder makes of each character of one or two bytes, in UTF-8. The JDK's own way, through
/// UTF-16, takes twice as long as all the rest of a load. Threads share a table: those that race store equal entries.
///
/// | Bits of an entry | Meaning |
/// | --- | --- |
/// | 0-23 | The UTF-8 |
/// | 24-25 | Its length |
/// | 26-27 | The length of the character in the input |
@SuppressWarnings("ByteBufferBackingArray") // The callers' buffers have arrays and no offset.
final class CharacterTable {
    /// Charsets that extend ASCII without shift states, and in which CR and LF are never part of another character.
    private static final Pattern STATELESS = Pattern.compile(
            "Shift_JIS|windows-31j|EUC-(JP|KR)|GB(K|2312|18030)|Big5.*|x-windows-9(49|50)|x-(MS932|SJIS)_0213"
                    + "|ISO-8859-\\d+|windows-125\\d|KOI8-[RU]|US-ASCII");

    private static final int WRITTEN_SHIFT = 24;
    private static final int WRITTEN_MASK = 3;
    private static final int READ_SHIFT = 26;
    private static final int UNKNOWN = 0;
    private static final int PAIR_MASK = 0xFFFF;

    /// Short runs get the loop compiled early.
    private static final int RUN_BYTES = 2048;

    private static final Map<Charset, CharacterTable> TABLES = new ConcurrentHashMap<>();

    private final Charset charset;

    /// By the character's first byte and the byte after it.
    private final int[] entries = new int[PAIR_MASK + 1];

    private CharacterTable(Charset charset) {
        this.charset = charset;
    }

    static boolean isStateless(Charset charset) {
        return STATELESS.matcher(charset.name()).matches();
    }

    static @Nullable CharacterTable of(Charset charset) {
        return isStateless(charset) ? TABLES.computeIfAbsent(charset, CharacterTable::new) : null;
    }

    /// Converts up to the input's last few bytes, or up to a character that is longer or wrong.
    ///
    /// @param output has room for three bytes for each of the input
    void convert(ByteBuffer input, ByteBuffer output) {
        int last = input.limit() - 2 * Long.BYTES;
        while (input.position() < last) {
            int stop = Math.min(last, input.position() + RUN_BYTES);
            convertKnown(input, stop, output);
            if (input.position() < stop && !learn(input.array(), input.position())) {
                return;
            }
        }
    }

    private void convertKnown(ByteBuffer input, int stop, ByteBuffer output) {
        byte[] source = input.array();
        byte[] target = output.array();
        int from = input.position();
        int to = output.position();
        while (from < stop) {
            long word = Words.getLong(source, from);
            if ((byte) word >= 0) {
                Words.putLong(target, to, word);
                long others = word & Words.HIGH_BITS;
                if (others == 0) { // A branch, so that the next load need not wait for a count.
                    from += Long.BYTES;
                    to += Long.BYTES;
                    continue;
                }
                int ascii = Long.numberOfTrailingZeros(others) / Byte.SIZE;
                from += ascii;
                to += ascii;
                continue;
            }
            int entry = entries[(int) word & PAIR_MASK];
            if (entry == UNKNOWN) {
                break;
            }
            Words.putInt(target, to, entry);
            to += (entry >>> WRITTEN_SHIFT) & WRITTEN_MASK;
            from += entry >>> READ_SHIFT;
        }
        input.position(from);
        output.position(to);
    }

    /// Returns false unless the two bytes start with exactly one `char`.
    private boolean learn(byte[] source, int at) {
        ByteBuffer pair = ByteBuffer.wrap(source, at, Short.BYTES);
        CharBuffer decoded = CharBuffer.allocate(1);
        var _ = charset.newDecoder().decode(pair, decoded, false);
        if (decoded.hasRemaining() || Character.isSurrogate(decoded.get(0))) {
            return false;
        }
        byte[] text = decoded.flip().toString().getBytes(UTF_8);
        entries[Words.getInt(source, at) & PAIR_MASK] = Words.getInt(Arrays.copyOf(text, Integer.BYTES), 0)
                | (text.length << WRITTEN_SHIFT)
                | ((pair.position() - at) << READ_SHIFT);
        return true;
    }
}
