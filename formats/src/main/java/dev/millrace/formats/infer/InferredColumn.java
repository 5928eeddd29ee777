package dev.millrace.formats.infer;

import dev.millrace.core.type.DataType;
import dev.millrace.core.type.Field;
import dev.millrace.formats.parse.Notation;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;
/// A column with its type and the way in which its values are written.
///
/// @param example one of its values as written, if they are dates or have two readings; else empty
/// @param doubt the option that would say which of two readings is meant, if the column is text for want of it

public record InferredColumn(
        Field field,
        Notation notation,
        String example,
        @Nullable String doubt) implements Serializable {
    public static InferredColumn text(String name) {
        return new InferredColumn(new Field(name, DataType.STRING, true), Notation.STANDARD, "", null);
    }
}
