package dev.millrace.formats.deflate;

import dev.millrace.core.bytes.Words;
import java.io.IOException;

/// Decodes the symbols of a block that is not stored. A tuned loop takes the usual ones by table, and stops at anything
/// else. A plain step, which defines the format and finds all faults, takes that symbol, and then the loop goes on.
///
/// The window has a cell of one or two bytes for each byte of the content. Places in it are counted in bytes.
abstract sealed class BlockDecoder permits ByteDecoder, WideDecoder {
    /// How many cells decoding may write past the limit that it is given.
    static final int OVERRUN_CELLS = 3 * Alphabet.MAX_LENGTH;

    /// Short runs get the loop compiled early.
    private static final int RUN_BYTES = 2048;

    /// The fewest bits held after a refill, and the mask of the whole bytes in such a count.
    static final int REFILLED_BITS = 56;

    static final int HELD_MASK = Long.SIZE - 1;

    final BitInput in;
    final LiteralTable literalTable = new LiteralTable();
    final DistanceTable distanceTable = new DistanceTable();
    private final BlockHeader header;
    private final int cellBytes;
    private boolean open;

    /// The length of a match whose distance is yet to be read, or zero.
    int pendingLength;

    /// Where in the window the stream starts. No match may reach before it.
    int floor;

    BlockDecoder(BitInput in, BlockHeader header, int cellBytes) {
        this.in = in;
        this.cellBytes = cellBytes;
        this.header = header;
    }

    /// Starts the block whose header has just been read.
    void open() {
        if (header.hasNewCodes()) {
            literalTable.build(header.literals());
            distanceTable.build(header.distances());
        }
        open = true;
        pendingLength = 0;
    }

    boolean isOpen() {
        return open;
    }

    /// Writes from `start` until the block ends or `limit` is reached, and returns where it stopped.
    ///
    /// @param window holds nothing from the floor to `start` but the stream's latest bytes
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
            writeLiteral(window, end, symbol);
            return end + cellBytes;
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
        int from = end - distance * cellBytes;
        if (from < floor) {
            throw new DeflateException("it refers to data before its start");
        }
        int matchEnd = end + pendingLength * cellBytes;
        pendingLength = 0;
        // A match that overlaps itself repeats its first bytes, so each copy can be twice as long as the one before.
        for (int to = end; to < matchEnd; to += to - from) {
            System.arraycopy(window, from, window, to, Math.min(to - from, matchEnd - to));
        }
        return matchEnd;
    }

    abstract void writeLiteral(byte[] window, int at, int literal);

    /// The tuned loop. It leaves the input at the first symbol that it does not take, or after its length.
    abstract int decodeUsual(byte[] window, int start, int limit);

    /// Masking by the table's own length spares a bounds check.
    static int lookUp(int[] table, long bits) {
        return table[(int) bits & (table.length - 1)];
    }

    static void copyWord(byte[] window, int from, int to) {
        Words.putLong(window, to, Words.getLong(window, from));
    }
}
