package dev.millrace.formats.avro.read;

/// Reads Avro's binary encoding from a range of an array that is padded as [Words] needs.
final class Datums {
    private static final int BITS_PER_BYTE = 7;
    private static final int PAYLOAD = 0x7F;
    private static final int MAX_DEPTH = 200;

    /// Some values take no bytes, so the bytes alone do not bound the work of passing over them.
    private static final int MAX_SKIPS_PER_BYTE = 64;

    final byte[] data;
    int at;
    private final int end;
    private long skipsLeft;

    Datums(byte[] data, int start, int end) {
        this.data = data;
        this.at = start;
        this.end = end;
        this.skipsLeft = MAX_SKIPS_PER_BYTE * (end - start + (long) Short.MAX_VALUE);
    }

    int remaining() {
        return end - at;
    }

    long readLong() {
        long bits = 0;
        for (int shift = 0, next = at; shift < Long.SIZE && next < end; shift += BITS_PER_BYTE) {
            byte part = data[next++];
            bits |= (long) (part & PAYLOAD) << shift;
            if (part >= 0 && (shift < Long.SIZE - 1 || part <= 1)) {
                at = next;
                return (bits >>> 1) ^ -(bits & 1);
            }
        }
        throw Flaw.damage("a number is cut short or too long");
    }

    /// Reads a position among `count` choices.
    int readIndex(int count) {
        long index = readLong();
        if (index < 0 || index >= count) {
            throw Flaw.damage("a union or enum has no member " + index);
        }
        return (int) index;
    }

    /// Passes over so many bytes, and returns where they start.
    int take(long length) {
        if (length < 0 || length > remaining()) {
            throw Flaw.damage("a value runs past the end of its block");
        }
        int start = at;
        at += (int) length;
        return start;
    }

    /// Counts a value, within so many others, against the limits.
    void enter(int depth) {
        if (depth > MAX_DEPTH || --skipsLeft < 0) {
            throw new Flaw("a value is nested too deeply, or has too many empty parts");
        }
    }

    void skip(AvroType type, int depth) {
        enter(depth);
        switch (type.kind) {
            case NULL -> {}
            case BOOLEAN, FLOAT, DOUBLE, FIXED -> take(type.size);
            case INT, LONG, ENUM -> readLong();
            case BYTES, STRING -> take(readLong());
            case UNION -> skip(type.parts.get(readIndex(type.parts.size())), depth + 1);
            case RECORD -> type.parts.forEach(part -> skip(part, depth + 1));
            case ARRAY, MAP -> skipItems(type, depth);
        }
    }

    private void skipItems(AvroType type, int depth) {
        for (long count = readLong(); count != 0; count = readLong()) {
            if (count < 0) {
                take(readLong());
            }
            for (; count > 0; count--) {
                if (type.kind == AvroType.Kind.MAP) {
                    take(readLong());
                }
                skip(type.parts.getFirst(), depth + 1);
            }
        }
    }
}
