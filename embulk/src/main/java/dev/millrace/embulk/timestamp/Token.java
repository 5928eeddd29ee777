package dev.millrace.embulk.timestamp;

import java.io.Serializable;
import java.util.List;
import java.util.stream.Stream;

/// One piece of a pattern.
sealed interface Token extends Serializable {
    /// Text that stands for itself.
    record Literal(String text) implements Token {}

    /// One part of the timestamp.
    record Part(Directive directive, Style style) implements Token {
        /// The digits of a number, padding included.
        int digits() {
            return style.width() > 0 ? style.width() : directive.digits();
        }
    }

    /// Tokens that are padded, and change case, as one text.
    record Group(List<Token> tokens, Style style) implements Token {}

    /// How a part is spelled.
    ///
    /// @param width zero for the usual one
    /// @param colons how an offset is divided: `+0900`, `+09:00`, `+09:00:00`, or with 3 as briefly as is exact
    record Style(Padding padding, int width, LetterCase letterCase, int colons) implements Serializable {
        static final Style PLAIN = new Style(Padding.USUAL, 0, LetterCase.USUAL, 0);
    }

    /// What fills the width. Usually zeros before a number and spaces before a word.
    enum Padding {
        USUAL,
        NONE,
        SPACES,
        ZEROS
    }

    /// The case of a word's letters.
    enum LetterCase {
        USUAL,
        UPPER,
        LOWER
    }

    /// The literals and parts in order, without their groups.
    static List<Token> flatten(List<Token> tokens) {
        return tokens.stream()
                .flatMap(token -> token instanceof Group group ? flatten(group.tokens).stream() : Stream.of(token))
                .toList();
    }
}
