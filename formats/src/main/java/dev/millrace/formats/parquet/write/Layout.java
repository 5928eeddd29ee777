package dev.millrace.formats.parquet.write;

import dev.millrace.core.bytes.Words;
import java.util.Arrays;
import org.apache.parquet.format.Type;

/// How a column's values lie in a frame, and how they are ordered. Except for booleans, which take a byte each here,
/// that is Parquet's plain encoding.
enum Layout {
    BOOLEAN(Type.BOOLEAN, 1),
    INT32(Type.INT32, Integer.BYTES),
    UINT32(Type.INT32, Integer.BYTES),
    INT64(Type.INT64, Long.BYTES),
    UINT64(Type.INT64, Long.BYTES),
    FLOAT(Type.FLOAT, Float.BYTES),
    DOUBLE(Type.DOUBLE, Double.BYTES),
    INT128(Type.FIXED_LEN_BYTE_ARRAY, 2 * Long.BYTES),
    UINT128(Type.FIXED_LEN_BYTE_ARRAY, 2 * Long.BYTES),
    TEXT(Type.BYTE_ARRAY, 0),
    BINARY(Type.BYTE_ARRAY, 0);

    private final Type physicalType;
    private final int width;

    Layout(Type physicalType, int width) {
        this.physicalType = physicalType;
        this.width = width;
    }

    Type physicalType() {
        return physicalType;
    }

    /// The bytes of each value; zero if each follows its own length.
    int width() {
        return width;
    }

    /// Where the bytes of the value at `at` start.
    int start(int at) {
        return width == 0 ? at + Integer.BYTES : at;
    }

    int length(byte[] data, int at) {
        return width == 0 ? Words.getInt(data, at) : width;
    }

    /// Compares two values without their lengths. NaN is the greatest number, and -0 is less than 0.
    int compare(byte[] left, byte[] right) {
        return switch (this) {
            case INT32 -> Integer.compare(Words.getInt(left, 0), Words.getInt(right, 0));
            case UINT32 -> Integer.compareUnsigned(Words.getInt(left, 0), Words.getInt(right, 0));
            case INT64 -> Long.compare(Words.getLong(left, 0), Words.getLong(right, 0));
            case UINT64 -> Long.compareUnsigned(Words.getLong(left, 0), Words.getLong(right, 0));
            case FLOAT, DOUBLE -> Double.compare(floating(left, 0), floating(right, 0));
            case INT128 -> left[0] == right[0] ? Arrays.compareUnsigned(left, right) : left[0] - right[0];
            case BOOLEAN, UINT128, TEXT, BINARY -> Arrays.compareUnsigned(left, right);
        };
    }

    /// Reads a FLOAT or a DOUBLE.
    double floating(byte[] data, int at) {
        return this == FLOAT
                ? Float.intBitsToFloat(Words.getInt(data, at))
                : Double.longBitsToDouble(Words.getLong(data, at));
    }
}
