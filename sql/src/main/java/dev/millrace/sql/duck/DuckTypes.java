package dev.millrace.sql.duck;

import dev.millrace.core.type.DataType;
import java.time.ZoneOffset;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/// How DuckDB holds our types.
public final class DuckTypes {
    /// A member of `duckdb_type`, and the widest of our types that it holds.
    @SuppressWarnings("ImmutableEnumChecker") // These data types are immutable.
    private enum Kind {
        BOOLEAN(1, DataType.BOOL),
        TINYINT(2, new DataType.Int(8, true)),
        SMALLINT(3, new DataType.Int(16, true)),
        INTEGER(4, new DataType.Int(32, true)),
        BIGINT(5, DataType.INT64),
        UTINYINT(6, new DataType.Int(8, false)),
        USMALLINT(7, new DataType.Int(16, false)),
        UINTEGER(8, new DataType.Int(32, false)),
        UBIGINT(9, new DataType.Int(64, false)),
        FLOAT(10, new DataType.Floating(32)),
        DOUBLE(11, DataType.FLOAT64),
        TIMESTAMP(12, new DataType.DateTime(6, ZoneOffset.UTC)),
        DATE(13, DataType.DATE),
        VARCHAR(17, DataType.STRING),
        BLOB(18, DataType.BINARY),
        DECIMAL(19, new DataType.Decimal(38, 0)),
        TIMESTAMP_NS(22, new DataType.DateTime(9, ZoneOffset.UTC)),
        UUID(27, DataType.UUID);

        private final int id;
        private final DataType held;

        Kind(int id, DataType held) {
            this.id = id;
            this.held = held;
        }
    }

    private DuckTypes() {}

    /// The type's name in DuckDB's SQL. A DateTime is its instant in UTC, and a Time its nanoseconds.
    public static String name(DataType type) {
        return type instanceof DataType.Decimal(int precision, int scale)
                ? "DECIMAL(" + precision + "," + scale + ")"
                : kind(type).name();
    }

    /// Whether a timestamp counts nanoseconds rather than microseconds.
    static boolean countsNanos(DataType.DateTime type) {
        return type.precision() > 6;
    }

    /// The bytes that each value takes in a vector.
    static int width(DataType type) {
        return switch (type) {
            case DataType.Bool _ -> 1;
            case DataType.Int integer -> integer.bits() / Byte.SIZE;
            case DataType.Floating(int bits) -> bits / Byte.SIZE;
            case DataType.Decimal(int digits, int _) -> digits <= 4 ? 2 : digits <= 9 ? 4 : digits <= 18 ? 8 : 16;
            case DataType.Date _ -> 4;
            case DataType.DateTime _, DataType.Time _ -> 8;
            default -> 16;
        };
    }

    /// Lends `user` the type as a `duckdb_logical_type`.
    static void lend(DataType type, LongConsumer user) {
        long logical = type instanceof DataType.Decimal(int precision, int scale)
                ? Api.CREATE_DECIMAL_TYPE.call(precision, scale)
                : Api.CREATE_LOGICAL_TYPE.call(kind(type).id);
        try {
            user.accept(logical);
        } finally {
            Api.DESTROY_LOGICAL_TYPE.release(logical);
        }
    }

    /// The widest type that a `duckdb_logical_type` holds, or null if it holds none of ours.
    static @Nullable DataType held(long logical) {
        int id = (int) Api.GET_TYPE_ID.call(logical);
        if (id == Kind.DECIMAL.id) {
            return new DataType.Decimal((byte) Api.DECIMAL_WIDTH.call(logical), (byte) Api.DECIMAL_SCALE.call(logical));
        }
        for (Kind kind : Kind.values()) {
            if (kind.id == id) {
                return kind.held;
            }
        }
        return null;
    }

    private static Kind kind(DataType type) {
        return switch (type) {
            case DataType.Bool _ -> Kind.BOOLEAN;
            case DataType.Int(int bits, boolean signed) ->
                switch (bits) {
                    case 8 -> signed ? Kind.TINYINT : Kind.UTINYINT;
                    case 16 -> signed ? Kind.SMALLINT : Kind.USMALLINT;
                    case 32 -> signed ? Kind.INTEGER : Kind.UINTEGER;
                    default -> signed ? Kind.BIGINT : Kind.UBIGINT;
                };
            case DataType.Floating(int bits) -> bits == Float.SIZE ? Kind.FLOAT : Kind.DOUBLE;
            case DataType.Decimal _ -> Kind.DECIMAL;
            case DataType.Text _, DataType.FixedText _, DataType.Enumeration _, DataType.Json _ -> Kind.VARCHAR;
            case DataType.Binary _ -> Kind.BLOB;
            case DataType.Date _ -> Kind.DATE;
            case DataType.DateTime time -> countsNanos(time) ? Kind.TIMESTAMP_NS : Kind.TIMESTAMP;
            case DataType.Time _ -> Kind.BIGINT;
            case DataType.Uuid _ -> Kind.UUID;
        };
    }
}
