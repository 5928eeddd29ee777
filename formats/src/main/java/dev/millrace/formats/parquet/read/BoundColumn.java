package dev.millrace.formats.parquet.read;

import dev.millrace.core.error.Messages;
import dev.millrace.core.type.DataType;
import dev.millrace.core.type.Field;
import dev.millrace.formats.cast.Cast;
import dev.millrace.formats.cast.TimeCasts;

/// A leaf of one file, matched with the field that it fills.
///
/// @param chunk the index of its chunk in each row group
/// @param type what `reader` gives
record BoundColumn(String file, Field field, Leaf leaf, int chunk, DataType type, ValueReader reader) {
    static BoundColumn of(String file, Field field, Leaf leaf, int chunk) {
        DataType type = leaf.values().type();
        if (type instanceof DataType.Json) {
            type = DataType.STRING; // Nothing has checked that it is JSON; the cast will.
        }
        return type instanceof DataType.Text && field.type() instanceof DataType.Binary
                ? new BoundColumn(file, field, leaf, chunk, DataType.BINARY, ValueReaders::binary)
                : new BoundColumn(file, field, leaf, chunk, type, leaf.values().reader());
    }

    Physical physical() {
        return leaf.values().physical();
    }

    /// How errors name it.
    String place() {
        return place(file, field);
    }

    static String place(String file, Field field) {
        return file + ", column " + Messages.quote(field.name());
    }

    /// Whether the field's zone makes other instants of the stored times.
    boolean isShifted() {
        return leaf.values().wallClock() && TimeCasts.isZoned(field.type());
    }

    /// Makes the conversion from `type` to the field's. Many writers leave text unmarked, so bytes count as text.
    Cast newCast() {
        Cast cast = isShifted() ? TimeCasts.fromWallClock(Cast.from(type), field.type()) : Cast.from(type);
        boolean spelled = type instanceof DataType.Binary && !type.equals(field.type());
        return (spelled ? cast.to(DataType.STRING) : cast).to(field.type());
    }
}
