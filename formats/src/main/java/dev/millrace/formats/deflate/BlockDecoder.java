package dev.millrace.formats.deflate;

import dev.millrace.core.bytes.Words;
import java.io.IOException;

/// Decodes the symbols of a block that is not stored. A tuned loop takes the usual ones by table, and stops at anything
/// else. A plain step, which defines the format and finds all faults, takes that symbol, and then the loop goes on.
final class BlockDecoder {
    /// How far decoding may write past the limit that it is given.
    static final int OVERRUN_BYTES = 2 * Alphabet.MAX_LENGTH;

    /// Short runs get the loop compiled early.
    private static final int RUN_BYTES = 2048;

    private final BitInput in;
    private final BlockHeader header;
    private final LiteralTable literalTable = new LiteralTable();
    private final DistanceTable distanceTable = new DistanceTable();
    private boolean open;

    /// The length of a match whose distance is yet to be read, or zero.
    private int pendingLength;

    BlockDecoder(BitInput in, BlockHeader header) {
        this.in = in;
        this.header = header;
    }

    /// Starts the block whose header has just been read.
    void open() {
        literalTable.build(header.literals());
        distanceTable.build(header.distances());
        open = true;
    }

    boolean isOpen() {
        return open;
    }

    /// Writes from `start` until the block ends or `limit` is reached, and returns where it stopped.
    ///
    /// @param window holds nothing before `start` but the stream's latest bytes
    int decode(byte[] window, int start, int limit) throws IOException {
        int end = start;
        while (open && end < limit) {
            if (in.byteIndex() < in.limit() - 2 * Long.BYTES) {
                end = decodeUsual(window, end, Math.min(limit, end + RUN_BYTES));
            }
            end = pendingLength > 0 ? decodeMatch(window, end) : decodeSymbol(window, end);
        }
        return end;
    }

    private int decodeSymbol(byte[] window, int end) throws IOException {
        int symbol = header.literals().read(in, Alphabet.LITERAL_AND_LENGTH_SYMBOLS);
        if (symbol < Alphabet.END_OF_BLOCK) {
            window[end] = (byte) symbol;
            return end + 1;
        }
        if (symbol == Alphabet.END_OF_BLOCK) {
            open = false;
            return end;
        }
        pendingLength = Alphabet.lengthBase(symbol) + in.read(Alphabet.lengthExtraBits(symbol));
        return decodeMatch(window, end);
    }

    private int decodeMatch(byte[] window, int end) throws IOException {
        int symbol = header.distances().read(in, Alphabet.DISTANCE_SYMBOLS);
        int distance = Alphabet.distanceBase(symbol) + in.read(Alphabet.distanceExtraBits(symbol));
        if (distance > end) {
            throw new DeflateException("it refers to data before its start");
        }
        int length = pendingLength;
        pendingLength = 0;
        copy(window, end - distance, end, length);
        return end + length;
    }

    private int decodeUsual(byte[] window, int start, int limit) {
        int[] literals = literalTable.entries();
        int[] distances = distanceTable.entries();
        byte[] data = in.data();
        int lastWord = in.limit() - Long.BYTES;
        int offset = (int) in.position() & 7;
        long bits = Words.getLong(data, in.byteIndex()) >>> offset;
        int next = in.byteIndex() + 7;
        int held = 56 - offset;
        int end = start;
        int entry = LiteralTable.lookUp(literals, bits);
        while (end < limit && next <= lastWord) {
            bits |= Words.getLong(data, next) << held;
            next += (~held >>> 3) & 7;
            held |= 56;

            Words.putInt(window, end, LiteralTable.literals(entry));
            end += LiteralTable.literalCount(entry);
            bits >>>= entry;
            held -= entry;
            if (LiteralTable.hasOnlyLiterals(entry)) {
                entry = LiteralTable.lookUp(literals, bits);
                Words.putInt(window, end, LiteralTable.literals(entry));
                end += LiteralTable.literalCount(entry);
                bits >>>= entry;
                held -= entry;
                if (LiteralTable.hasOnlyLiterals(entry)) {
                    entry = LiteralTable.lookUp(literals, bits);
                    continue;
                }
            }
            int length = LiteralTable.length(entry);
            int distanceEntry = DistanceTable.lookUp(distances, bits);
            int from = end - DistanceTable.distance(distanceEntry, bits);
            if (((length - 1) | from) < 0) {
                pendingLength = length;
                break;
            }
            bits >>>= distanceEntry;
            held -= distanceEntry;
            entry = LiteralTable.lookUp(literals, bits);
            copy(window, from, end, length);
            end += length;
        }
        in.seek((long) next * Byte.SIZE - (held & 63));
        return end;
    }

    private static void copy(byte[] window, int from, int to, int length) {
        if (to - from >= Long.BYTES) {
            Words.putLong(window, to, Words.getLong(window, from));
            Words.putLong(window, to + 8, Words.getLong(window, from + 8));
            for (int i = 16; i < length; i += 8) {
                Words.putLong(window, to + i, Words.getLong(window, from + i));
            }
        } else {
            for (int i = 0; i < length; i++) {
                window[to + i] = window[from + i];
            }
        }
    }
}
