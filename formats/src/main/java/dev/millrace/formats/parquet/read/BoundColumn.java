package dev.millrace.formats.parquet.read;

import dev.millrace.core.error.Messages;
import dev.millrace.core.type.DataType;
import dev.millrace.core.type.Field;
import dev.millrace.formats.cast.Cast;

/// A column of one file, matched with the field that it fills.
///
/// @param leaf the index of its chunk in each row group
/// @param optional whether its pages have levels
/// @param type what `reader` gives
record BoundColumn(
        String file, Field field, Physical physical, int leaf, boolean optional, DataType type, ValueReader reader) {
    /// How errors name it.
    String place() {
        return file + ", column " + Messages.quote(field.name());
    }

    /// Makes the conversion from `type` to the field's. Many writers leave text unmarked, so bytes count as text.
    Cast newCast() {
        Cast cast = Cast.from(type);
        boolean spelled = type instanceof DataType.Binary && !type.equals(field.type());
        return (spelled ? cast.to(DataType.STRING) : cast).to(field.type());
    }
}
