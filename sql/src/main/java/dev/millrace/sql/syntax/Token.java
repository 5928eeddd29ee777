package dev.millrace.sql.syntax;

import dev.millrace.core.error.Messages;

/// One word, literal or symbol.
///
/// @param text a quoted one's without its quotes and escapes
/// @param start the offset of its first character
record Token(Kind kind, String text, int start, int end, Position at) {
    enum Kind {
        WORD,
        QUOTED_NAME,
        STRING,
        NUMBER,
        SYMBOL,
        /// A quote or comment that is never closed.
        UNCLOSED,
        END
    }

    /// Whether it is this symbol, or this keyword in any letter case.
    boolean is(String wanted) {
        return (kind == Kind.WORD || kind == Kind.SYMBOL) && text.equalsIgnoreCase(wanted);
    }

    boolean isName() {
        return kind == Kind.WORD || kind == Kind.QUOTED_NAME;
    }

    /// For a message. Quoted text is not shown, since it may be a secret.
    String shown() {
        return switch (kind) {
            case WORD, NUMBER, SYMBOL -> Messages.quote(text);
            case QUOTED_NAME -> "a quoted name";
            case STRING -> "a string";
            case UNCLOSED -> "a quote or comment that is never closed";
            case END -> "the end";
        };
    }
}
