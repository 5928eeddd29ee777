package dev.millrace.formats.codec;

import dev.millrace.core.bytes.ByteOutput;
import dev.millrace.core.bytes.Words;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.math.BigInteger;

/// Makes a stream of each block. Blocks start at any bit and tell no length, so the end of one is where the mark of the
/// next is found. By chance, data looks like a mark about once in a petabyte; the block's CRC then fails.
final class Bzip2Cutter implements Cutter {
    private static final long BLOCK_MARK = 0x314159265359L;
    private static final long END_MARK = 0x177245385090L;
    private static final int MARK_BITS = 48;
    private static final int HEADER_BYTES = 4;

    /// A mark and a CRC.
    private static final int LEAD_BITS = MARK_BITS + Integer.SIZE;

    /// After its CRC a block has a flag, and then a position within it.
    private static final int POSITION_BITS = 24;

    private static final int MAX_POSITION = 900_000;
    private static final int FIRST_PEEK_BYTES = 64 << 10;
    private static final int MAX_BLOCK_BYTES = 4 << 20;

    /// For each value of the second byte that a mark touches, the bits of the first at which it could start.
    private static final int[] STARTS = new int[1 << Byte.SIZE];

    static {
        for (int shift = 0; shift < Byte.SIZE; shift++) {
            for (long mark : new long[] {BLOCK_MARK, END_MARK}) {
                STARTS[(int) (mark >>> (MARK_BITS - Short.SIZE + shift)) & 0xFF] |= 1 << shift;
            }
        }
    }

    /// That of the present stream; empty between streams.
    private final ByteOutput header = new ByteOutput();

    /// What the source has next, of which the first `usedBits` have been moved.
    private final ByteOutput ahead = new ByteOutput();

    private int usedBits;
    private int streamCrc;

    /// Between the blocks of a stream, the part ends in the header of the next, so that a cut there is noticed.
    @Override
    public void startPart(ByteOutput part) {
        part.write(header.array(), 0, header.size());
    }

    @Override
    public boolean advance(InputStream source, ByteOutput part) throws IOException {
        if (header.size() == 0) {
            Cutter.copy(source, HEADER_BYTES, header);
            streamCrc = 0;
            startPart(part);
        }
        peek(source, FIRST_PEEK_BYTES);
        if (ahead.size() * Byte.SIZE < usedBits + LEAD_BITS) {
            throw new EOFException();
        }
        long mark = bits(usedBits, MARK_BITS);
        int crc = (int) bits(usedBits + MARK_BITS, Integer.SIZE);
        if (mark == END_MARK && crc == streamCrc) {
            writeStream(usedBits, 0, part);
            source.skipNBytes(Math.ceilDiv(usedBits + LEAD_BITS, Byte.SIZE));
            usedBits = 0;
            header.clear();
            return true;
        }
        if (mark != BLOCK_MARK) {
            throw new IOException("a block does not start as one should");
        }
        streamCrc = Integer.rotateLeft(streamCrc, 1) ^ crc;
        int end = findEnd(source);
        writeStream(end, crc, part);
        startPart(part);
        source.skipNBytes(end / Byte.SIZE);
        usedBits = end % Byte.SIZE;
        return true;
    }

    @Override
    public void endPart(ByteOutput part) {
        if (header.size() > 0) {
            writeStream(usedBits, 0, part);
        }
    }

    private void peek(InputStream source, int count) throws IOException {
        source.mark(count);
        ahead.clear();
        ahead.setSize(source.readNBytes(ahead.reserve(count), 0, count));
        source.reset();
    }

    private int findEnd(InputStream source) throws IOException {
        int at = LEAD_BITS / Byte.SIZE;
        for (int wanted = FIRST_PEEK_BYTES; wanted <= MAX_BLOCK_BYTES; wanted *= 2) {
            peek(source, wanted);
            byte[] data = ahead.array();
            boolean all = ahead.size() < wanted;
            for (int last = ahead.size() - (all ? LEAD_BITS / Byte.SIZE : 2 * Long.BYTES); at <= last; at++) {
                for (int starts = STARTS[data[at + 1] & 0xFF]; starts != 0; starts &= starts - 1) {
                    int bit = at * Byte.SIZE + Integer.numberOfTrailingZeros(starts);
                    if (isMark(bit)) {
                        return bit;
                    }
                }
            }
            if (all) {
                break;
            }
        }
        throw new IOException("a block has no end, so it is damaged or truncated");
    }

    private boolean isMark(int bit) {
        long mark = bits(bit, MARK_BITS);
        if (mark == END_MARK) {
            return (int) bits(bit + MARK_BITS, Integer.SIZE) == streamCrc;
        }
        return mark == BLOCK_MARK && bits(bit + LEAD_BITS + 1, POSITION_BITS) <= MAX_POSITION;
    }

    /// @param count 1 to 56
    private long bits(int from, int count) {
        long word = Long.reverseBytes(Words.getLong(ahead.array(), from / Byte.SIZE));
        return (word << (from % Byte.SIZE)) >>> (Long.SIZE - count);
    }

    /// Writes what follows a stream's header: the unused bits up to `end`, and the mark and CRC that end it.
    private void writeStream(int end, int crc, ByteOutput part) {
        int bit = usedBits;
        for (; bit + Integer.SIZE <= end; bit += Integer.SIZE) {
            part.writeInt(Integer.reverseBytes((int) bits(bit, Integer.SIZE)));
        }
        int tailBits = end - bit + LEAD_BITS;
        BigInteger tail = BigInteger.valueOf(bit == end ? 0 : bits(bit, end - bit))
                .shiftLeft(MARK_BITS)
                .or(BigInteger.valueOf(END_MARK))
                .shiftLeft(Integer.SIZE)
                .or(BigInteger.valueOf(Integer.toUnsignedLong(crc)));
        for (int left = tailBits; left > 0; left -= Byte.SIZE) {
            part.write(tail.shiftRight(left - Byte.SIZE).byteValue());
        }
    }
}
