package dev.millrace.sql.syntax;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.HexFormat;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// Cuts text into tokens, one at a time, since what follows `INSERT ... FORMAT` is not SQL.
final class Lexer {
    private static final Pattern NUMBER =
            Pattern.compile("0[xX]\\p{XDigit}+|0[bB][01]+|(\\d+(_\\d+)*+(\\.\\d*)?|\\.\\d+)([eE][-+]?\\d+)?");
    private static final Pattern INDEX = Pattern.compile("\\d+");
    private static final Pattern HEX_BYTE = Pattern.compile("x\\p{XDigit}{2}");
    private static final List<String> LONG_SYMBOLS = List.of("<=>", "<=", ">=", "<>", "!=", "==", "||", "->", "::");
    private static final String ESCAPES = "abefnrtv0";
    private static final String ESCAPED = "\u0007\b\u001B\f\n\r\t\u000B\0";

    /// After a backslash, these stand for themselves. Before any other the backslash stays, as patterns need it.
    private static final String LITERAL_ESCAPES = "\\'\"`/=";

    private final String text;
    private int offset;
    private int line = 1;
    private int lineStart;
    private @Nullable Token previous;

    Lexer(String text) {
        this.text = text;
    }

    Token next() {
        skipBlanks();
        Token token = read(offset, new Position(line, offset - lineStart + 1));
        skipTo(token.end());
        previous = token;
        return token;
    }

    /// Moves on over text that is not to be read.
    void skipTo(int end) {
        for (; offset < end; offset++) {
            if (text.charAt(offset) == '\n') {
                line++;
                lineStart = offset + 1;
            }
        }
    }

    private Token read(int start, Position at) {
        if (start == text.length()) {
            return new Token(Token.Kind.END, "", start, start, at);
        }
        char first = text.charAt(start);
        if (first == '\'' || first == '"' || first == '`') {
            return quoted(start, at);
        }
        if (text.startsWith("/*", start)) {
            return new Token(Token.Kind.UNCLOSED, "", start, text.length(), at);
        }
        if (Character.isLetter(text.codePointAt(start)) || first == '_') {
            int end = start;
            while (end < text.length() && Character.isJavaIdentifierPart(text.codePointAt(end))) {
                end = text.offsetByCodePoints(end, 1);
            }
            return slice(Token.Kind.WORD, start, end, at);
        }
        // In `pair.1.2` the dots select items, and start no fraction.
        boolean selects = previous != null
                && previous.end() == start
                && (previous.is(".") || first == '.')
                && endsValueOrIsDot(previous);
        Matcher number = (selects ? INDEX : NUMBER).matcher(text).region(start, text.length());
        if (number.lookingAt()) {
            return slice(Token.Kind.NUMBER, start, number.end(), at);
        }
        int end = LONG_SYMBOLS.stream()
                .filter(symbol -> text.startsWith(symbol, start))
                .findFirst()
                .map(symbol -> start + symbol.length())
                .orElse(text.offsetByCodePoints(start, 1));
        return slice(Token.Kind.SYMBOL, start, end, at);
    }

    private static boolean endsValueOrIsDot(Token token) {
        return token.kind() != Token.Kind.SYMBOL || token.is(")") || token.is("]") || token.is(".");
    }

    private Token slice(Token.Kind kind, int start, int end, Position at) {
        return new Token(kind, text.substring(start, end), start, end, at);
    }

    private Token quoted(int start, Position at) {
        char quote = text.charAt(start);
        var bytes = new ByteArrayOutputStream();
        int index = start + 1;
        while (index < text.length()) {
            int c = text.codePointAt(index);
            index += Character.charCount(c);
            boolean more = index < text.length();
            if (c == '\\' && more) {
                index = unescape(index, bytes);
            } else if (c != quote || (more && text.charAt(index) == quote)) {
                bytes.writeBytes(Character.toString(c).getBytes(UTF_8));
                index += c == quote ? 1 : 0;
            } else {
                return new Token(
                        quote == '\'' ? Token.Kind.STRING : Token.Kind.QUOTED_NAME,
                        decode(bytes, at),
                        start,
                        index,
                        at);
            }
        }
        return new Token(Token.Kind.UNCLOSED, "", start, text.length(), at);
    }

    /// Reads what follows a backslash, and returns its end.
    private int unescape(int index, ByteArrayOutputStream bytes) {
        char c = text.charAt(index);
        if (HEX_BYTE.matcher(text).region(index, text.length()).lookingAt()) {
            bytes.write(HexFormat.fromHexDigits(text, index + 1, index + 3));
            return index + 3;
        }
        if (ESCAPES.indexOf(c) < 0 && LITERAL_ESCAPES.indexOf(c) < 0) {
            bytes.write('\\');
            return index;
        }
        bytes.write(ESCAPES.indexOf(c) < 0 ? c : ESCAPED.charAt(ESCAPES.indexOf(c)));
        return index + 1;
    }

    private static String decode(ByteArrayOutputStream bytes, Position at) {
        try {
            return UTF_8.newDecoder()
                    .decode(ByteBuffer.wrap(bytes.toByteArray()))
                    .toString();
        } catch (CharacterCodingException _) {
            throw at.error("the escapes of this string do not spell UTF-8");
        }
    }

    private void skipBlanks() {
        while (offset < text.length()) {
            char c = text.charAt(offset);
            int end = offset;
            if (Character.isWhitespace(c) || Character.isSpaceChar(c) || c == '\uFEFF') {
                end = offset + 1;
            } else if (Stream.of("--", "//", "# ", "#!").anyMatch(mark -> text.startsWith(mark, offset))) {
                while (end < text.length() && text.charAt(end) != '\n' && text.charAt(end) != '\r') {
                    end++;
                }
            } else if (text.startsWith("/*", offset)) {
                end = commentEnd();
            }
            if (end == offset) {
                return;
            }
            skipTo(end);
        }
    }

    /// Comments nest. One that is never closed ends where it starts.
    private int commentEnd() {
        int depth = 0;
        for (int index = offset; index < text.length(); index++) {
            int change = text.startsWith("/*", index) ? 1 : text.startsWith("*/", index) ? -1 : 0;
            depth += change;
            index += Math.abs(change);
            if (depth == 0) {
                return index + 1;
            }
        }
        return offset;
    }
}
