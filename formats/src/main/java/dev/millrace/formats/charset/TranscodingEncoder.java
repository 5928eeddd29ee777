package dev.millrace.formats.charset;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.core.bytes.ByteOutput;
import dev.millrace.core.error.JobException;
import dev.millrace.core.error.Messages;
import dev.millrace.core.format.Codec;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CharsetEncoder;
import java.nio.charset.CoderResult;
import java.util.Arrays;

/// Turns pieces of UTF-8 into another charset. Each piece ends in the charset's initial state, so pieces can be joined.
final class TranscodingEncoder implements Codec.Encoder {
    /// Room for a byte-order mark and a closing shift sequence.
    private static final int FRAMING_BYTES = 16;

    private final CharsetDecoder fromUtf8 = UTF_8.newDecoder();
    private final CharsetEncoder encoder;

    /// What the encoder puts before any text: a byte-order mark, or nothing.
    private final byte[] mark;

    private CharBuffer chars = CharBuffer.allocate(0);

    TranscodingEncoder(Charset charset) {
        this.encoder = charset.newEncoder();
        byte[] marked = "\uFEFF".getBytes(charset);
        byte[] one = "a".getBytes(charset);
        boolean marks = encoder.canEncode('\uFEFF') && 2 * one.length > "aa".getBytes(charset).length;
        this.mark = Arrays.copyOf(marked, marks ? marked.length / 2 : 0);
    }

    @Override
    public void encode(ByteOutput piece, boolean first, ByteOutput out) {
        if (first) {
            out.write(mark);
        }
        if (piece.size() == 0) {
            return;
        }
        decode(piece);
        int room = Math.toIntExact((long) Math.ceil(encoder.maxBytesPerChar()) * chars.remaining() + FRAMING_BYTES);
        byte[] target = out.reserve(room);
        ByteBuffer encoded = ByteBuffer.wrap(target, out.size(), room);
        CoderResult result = encoder.reset().encode(chars, encoded, true);
        if (result.isError()) {
            throw unwritable(Character.codePointAt(chars, 0));
        }
        if (result.isOverflow() || encoder.flush(encoded).isOverflow()) {
            throw new IllegalStateException(encoder.charset() + " ran out of the room that it asked for");
        }
        requireSame(encoded.slice(out.size(), encoded.position() - out.size()));
        int length = encoded.position() - out.size() - mark.length;
        System.arraycopy(target, out.size() + mark.length, target, out.size(), length);
        out.setSize(out.size() + length);
    }

    /// Some charsets put a look-alike in the place of a character that they lack, as Shift_JIS writes `\` for `¥`.
    private void requireSame(ByteBuffer encoded) {
        int changed = chars.rewind().mismatch(encoder.charset().decode(encoded));
        if (changed >= 0) {
            throw unwritable(Character.codePointAt(chars, Math.min(changed, chars.length() - 1)));
        }
    }

    private JobException unwritable(int character) {
        return new JobException(String.format(
                "cannot write %s (U+%04X) in %s, which has no such character",
                Messages.quote(Character.toString(character)), character, encoder.charset()));
    }

    private void decode(ByteOutput piece) {
        if (chars.capacity() < piece.size()) {
            chars = CharBuffer.allocate(piece.array().length);
        }
        ByteBuffer text = ByteBuffer.wrap(piece.array(), 0, piece.size());
        if (fromUtf8.reset().decode(text, chars.clear(), true).isError()) {
            throw new JobException(String.format(
                    "cannot write the byte 0x%02X in %s, as it is not part of UTF-8 text",
                    text.get(), encoder.charset()));
        }
        chars.flip();
    }
}
