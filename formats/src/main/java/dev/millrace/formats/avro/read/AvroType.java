package dev.millrace.formats.avro.read;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/// One type of a file's schema. A record may contain itself.
final class AvroType {
    enum Kind {
        NULL,
        BOOLEAN,
        INT,
        LONG,
        FLOAT,
        DOUBLE,
        BYTES,
        STRING,
        FIXED,
        ENUM,
        UNION,
        RECORD,
        ARRAY,
        MAP
    }

    final Kind kind;

    /// The members of the type's JSON object.
    final Map<?, ?> attributes;

    /// The bytes of each value, where that is constant.
    final int size;

    /// A union's branches, a record's fields, or the one type of the items.
    final List<AvroType> parts = new ArrayList<>();

    /// A record's field names, or an enum's symbols.
    final List<String> names = new ArrayList<>();

    AvroType(Kind kind, Map<?, ?> attributes) {
        this.kind = kind;
        this.attributes = attributes;
        this.size = switch (kind) {
            case BOOLEAN -> 1;
            case FLOAT -> Float.BYTES;
            case DOUBLE -> Double.BYTES;
            case FIXED -> number("size", -1);
            default -> 0;
        };
    }

    /// Whether its values are made of others.
    boolean isNested() {
        return kind == Kind.UNION || kind == Kind.RECORD || kind == Kind.ARRAY || kind == Kind.MAP;
    }

    int number(String attribute, int fallback) {
        return attributes.get(attribute) instanceof Integer number ? number : fallback;
    }

    String logicalType() {
        return attributes.get("logicalType") instanceof String name ? name : "";
    }
}
