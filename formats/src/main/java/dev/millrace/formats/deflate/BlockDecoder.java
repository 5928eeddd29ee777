package dev.millrace.formats.deflate;

import dev.millrace.core.bytes.Words;
import java.io.IOException;

/// Decodes the symbols of a block that is not stored. A tuned loop takes the usual ones by table, and stops at anything
/// else. A plain step, which defines the format and finds all faults, takes that symbol, and then the loop goes on.
final class BlockDecoder {
    /// How far decoding may write past the limit that it is given.
    static final int OVERRUN_BYTES = 3 * Alphabet.MAX_LENGTH;

    /// Short runs get the loop compiled early.
    private static final int RUN_BYTES = 2048;

    /// The fewest bits held after a refill, and the mask of the whole bytes in such a count.
    private static final int REFILLED_BITS = 56;

    private static final int HELD_MASK = Long.SIZE - 1;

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
        if (header.hasNewCodes()) {
            literalTable.build(header.literals());
            distanceTable.build(header.distances());
        }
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
        int from = end - distance;
        int matchEnd = end + pendingLength;
        pendingLength = 0;
        // A match that overlaps itself repeats its first bytes, so each copy can be twice as long as the one before.
        for (int to = end; to < matchEnd; to += to - from) {
            System.arraycopy(window, from, window, to, Math.min(to - from, matchEnd - to));
        }
        return matchEnd;
    }

    /// The tuned loop. It is one method because any call left in it would push all of its state out of registers.
    ///
    /// The low six bits of `held` count the bits of `bits` that come before byte `next`. The rest are rubbish,
    /// so that whole entries can be subtracted from it. A refill needs no branch: it lays the next word over
    /// what is held, and counts as many whole bytes as fit. All 64 bits are then true, which is enough for two
    /// entries, a distance, and a look at the entry after them.
    private int decodeUsual(byte[] window, int start, int limit) {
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

            end = LiteralTable.writeLiterals(entry, window, end);
            bits >>>= entry;
            held -= entry;
            if (LiteralTable.hasOnlyLiterals(entry)) {
                entry = lookUp(literals, bits);
                end = LiteralTable.writeLiterals(entry, window, end);
                bits >>>= entry;
                held -= entry;
                if (LiteralTable.hasOnlyLiterals(entry)) {
                    entry = lookUp(literals, bits);
                    continue;
                }
            }

            int length = LiteralTable.length(entry);
            int distanceEntry = lookUp(distances, bits);
            int from = end - DistanceTable.distance(distanceEntry, bits);
            if (length == 0 || from < 0) {
                pendingLength = length;
                break;
            }
            bits >>>= distanceEntry;
            held -= distanceEntry;
            entry = lookUp(literals, bits);

            // Most matches are done after two words, whatever their length, so no branch has to guess it.
            int to = end;
            end += length;
            if (to - from >= Long.BYTES) {
                copyWord(window, from, to);
                copyWord(window, from + Long.BYTES, to + Long.BYTES);
                from += 2 * Long.BYTES;
                to += 2 * Long.BYTES;
            }
            while (to < end) {
                // While the gap is less than a word, only that much of a copy is right, and the gap doubles.
                copyWord(window, from, to);
                int copied = Math.min(to - from, Long.BYTES);
                to += copied;
                from += copied & Long.BYTES;
            }
        }
        in.seek((long) next * Byte.SIZE - (held & HELD_MASK));
        return end;
    }

    /// Masking by the table's own length spares a bounds check.
    private static int lookUp(int[] table, long bits) {
        return table[(int) bits & (table.length - 1)];
    }

    private static void copyWord(byte[] window, int from, int to) {
        Words.putLong(window, to, Words.getLong(window, from));
    }
}
