package dev.millrace.formats.deflate;

import dev.millrace.core.bytes.Words;

/// Decodes into cells of two bytes, so that matches can copy [markers][Markers] as they do literals.
final class WideDecoder extends BlockDecoder {
    private static final int CELL = Markers.CELL_BYTES;

    WideDecoder(BitInput in, BlockHeader header) {
        super(in, header, CELL);
    }

    @Override
    void writeLiteral(byte[] window, int at, int literal) {
        Markers.putCell(window, at, literal);
    }

    /// The loop of [ByteDecoder], which explains it. One loop for both widths would make both slower.
    @Override
    int decodeUsual(byte[] window, int start, int limit) {
        int[] literals = literalTable.entries();
        int[] distances = distanceTable.entries();
        byte[] data = in.data();
        int lastWord = in.limit() - Long.BYTES;
        long bits = Words.getLong(data, in.byteIndex()) >>> in.bitIndex();
        int next = in.byteIndex() + REFILLED_BITS / Byte.SIZE;
        int held = REFILLED_BITS - in.bitIndex();
        int end = start;
        int entry = lookUp(literals, bits);
        while (end < limit && next <= lastWord) {
            bits |= Words.getLong(data, next) << held;
            next += (~held & REFILLED_BITS) / Byte.SIZE;
            held |= REFILLED_BITS;

            end = LiteralTable.writeWideLiterals(entry, window, end);
            bits >>>= entry;
            held -= entry;
            if (LiteralTable.hasOnlyLiterals(entry)) {
                entry = lookUp(literals, bits);
                end = LiteralTable.writeWideLiterals(entry, window, end);
                bits >>>= entry;
                held -= entry;
                if (LiteralTable.hasOnlyLiterals(entry)) {
                    entry = lookUp(literals, bits);
                    continue;
                }
            }

            int length = LiteralTable.length(entry);
            int distanceEntry = lookUp(distances, bits);
            int from = end - CELL * DistanceTable.distance(distanceEntry, bits);
            if (length == 0 || distanceEntry == DistanceTable.UNKNOWN || from < floor) {
                pendingLength = length;
                break;
            }
            bits >>>= distanceEntry;
            held -= distanceEntry;
            entry = lookUp(literals, bits);

            int to = end;
            end += CELL * length;
            if (to - from >= Long.BYTES) {
                copyWord(window, from, to);
                copyWord(window, from + Long.BYTES, to + Long.BYTES);
                copyWord(window, from + 2 * Long.BYTES, to + 2 * Long.BYTES);
                from += 3 * Long.BYTES;
                to += 3 * Long.BYTES;
            }
            while (to < end) {
                copyWord(window, from, to);
                int copied = Math.min(to - from, Long.BYTES);
                to += copied;
                from += copied & Long.BYTES;
            }
        }
        in.seek((long) next * Byte.SIZE - (held & HELD_MASK));
        return end;
    }
}
