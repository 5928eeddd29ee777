package dev.millrace.formats.parquet.read;

import static java.util.Objects.requireNonNull;

import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Type;

/// How the values of a column are stored.
///
/// @param width the bytes of each, or zero if it has no fixed number of them
record Physical(Type type, int width) {
    private static final int INT96_BYTES = 12;

    /// Takes it from a leaf of the schema.
    static Physical of(SchemaElement leaf) {
        Type type = requireNonNull(leaf.getType());
        Flaw.require(
                type != Type.FIXED_LEN_BYTE_ARRAY || leaf.getType_length() > 0,
                "a column of fixed length has no length");
        return new Physical(
                type,
                switch (type) {
                    case BOOLEAN, BYTE_ARRAY -> 0;
                    case INT32, FLOAT -> Integer.BYTES;
                    case INT64, DOUBLE -> Long.BYTES;
                    case INT96 -> INT96_BYTES;
                    case FIXED_LEN_BYTE_ARRAY -> leaf.getType_length();
                });
    }

    boolean isBoolean() {
        return type == Type.BOOLEAN;
    }

    boolean isInteger() {
        return type == Type.INT32 || type == Type.INT64;
    }

    boolean isBytes() {
        return type == Type.BYTE_ARRAY || type == Type.FIXED_LEN_BYTE_ARRAY;
    }

    /// Throws unless the format allows values of this type to be stored so.
    void requireAllows(Encoding encoding) {
        boolean allowed = switch (encoding) {
            case PLAIN -> true;
            case PLAIN_DICTIONARY, RLE_DICTIONARY -> !isBoolean();
            case RLE -> isBoolean();
            case BIT_PACKED -> false;
            case BYTE_STREAM_SPLIT -> width > 0;
            case DELTA_BINARY_PACKED -> isInteger();
            case DELTA_LENGTH_BYTE_ARRAY -> type == Type.BYTE_ARRAY;
            case DELTA_BYTE_ARRAY -> isBytes();
        };
        if (!allowed) {
            throw Flaw.unsupported("the encoding " + encoding + " for values of type " + type);
        }
    }
}
