package dev.millrace.formats.gzip;

import dev.millrace.core.bytes.BlockInputStream;
import dev.millrace.core.format.Restart;
import dev.millrace.core.state.Saved;
import dev.millrace.formats.deflate.BitInput;
import dev.millrace.formats.deflate.DeflateException;
import dev.millrace.formats.deflate.Lookahead;
import dev.millrace.formats.deflate.StreamInflater;
import dev.millrace.formats.deflate.TruncatedException;
import java.io.IOException;
import java.io.InputStream;
import java.util.function.Consumer;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;

/// Inflates the members of a gzip file, as RFC 1952 lays them out. The JDK's own stream is not used, because it takes
/// a damaged header after the first member for the end of the file.
final class GzipStream extends BlockInputStream {
    private static final int MAGIC_1 = 0x1F;
    private static final int MAGIC_2 = 0x8B;
    private static final int DEFLATE = 8;
    private static final int HAS_HEADER_CRC = 2;
    private static final int HAS_EXTRA = 4;
    private static final int HAS_NAME = 8;
    private static final int HAS_COMMENT = 16;
    private static final int RESERVED_FLAGS = 0xE0;
    private static final int TIME_AND_SYSTEM_BYTES = 6;

    /// How much content lies between two restarts, at least. Each costs a copy of the history.
    private static final int RESTART_BYTES = 256 << 10;

    /// The start of a deflate block.
    ///
    /// @param bit where in its first byte it lies
    /// @param crc like `length`, that of the member's content before it
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record Mark(int bit, byte[] history, long member, int crc, int length) {}

    private final InputStream source;
    private final BitInput input;
    private final StreamInflater inflater;
    private final CRC32 dataCrc = new CRC32();
    private final CRC32 headerCrc = new CRC32();
    private long member;
    private boolean inMember;

    /// Wraps around at 4 GiB, as the trailer's does.
    private int memberLength;

    /// The CRC of the member's content before that of `dataCrc`, and how much that one has taken.
    private int earlierCrc;
    private long crcBytes;
    private long contentBytes;
    private long nextRestart;

    GzipStream(InputStream source) {
        this(source, null);
    }

    GzipStream(Lookahead lookahead) {
        this(lookahead.source(), lookahead);
    }

    private GzipStream(InputStream source, @Nullable Lookahead lookahead) {
        this.source = source;
        this.input = new BitInput(source);
        this.inflater = new StreamInflater(input, lookahead);
    }

    /// See [Codec#decode(InputStream, DecodeThreads, Restart, Consumer)]. Call it before reading.
    GzipStream restarting(@Nullable Restart from, Consumer<Restart> found) throws IOException {
        long firstByte = from == null ? 0 : from.storedOffset();
        if (from != null) {
            Mark mark = from.decoder().as(Mark.class);
            var _ = input.read(mark.bit);
            inflater.resume(mark.history);
            member = mark.member;
            inMember = true;
            earlierCrc = mark.crc;
            memberLength = mark.length;
            contentBytes = from.decodedOffset();
        }
        inflater.beforeBlocks(() -> {
            if (contentBytes >= nextRestart) {
                nextRestart = contentBytes + RESTART_BYTES;
                long bit = input.streamPosition();
                var mark = new Mark((int) (bit % Byte.SIZE), inflater.history(), member, memberCrc(), memberLength);
                found.accept(new Restart(firstByte + bit / Byte.SIZE, contentBytes, Saved.of(mark)));
            }
        });
        return this;
    }

    private int memberCrc() {
        int crc = (int) dataCrc.getValue();
        return earlierCrc == 0 ? crc : Crc32s.join(earlierCrc, crc, crcBytes);
    }

    @Override
    protected int readSome(byte[] target, int start, int limit) throws IOException {
        try {
            return readMembers(target, start, limit);
        } catch (DeflateException e) {
            throw new IOException(damage(e.problem()), e);
        } catch (TruncatedException e) {
            throw new IOException("the gzip data is truncated", e);
        }
    }

    private int readMembers(byte[] target, int start, int limit) throws IOException {
        while (inMember || startMember()) {
            int length = inflater.read(target, start, limit);
            if (length > 0) {
                dataCrc.update(target, start, length);
                memberLength += length;
                crcBytes += length;
                contentBytes += length;
                return length;
            }
            endMember();
        }
        return -1;
    }

    /// Returns false at the end of the file.
    private boolean startMember() throws IOException {
        if (!input.hasByte()) {
            return false;
        }
        headerCrc.reset();
        int first = nextByte();
        if (first == 0 && member > 0 && onlyZerosRemain()) {
            return false;
        }
        if (first != MAGIC_1 || nextByte() != MAGIC_2) {
            throw new IOException(
                    member == 0 ? "the data is not gzip" : "data that is not gzip follows gzip member " + member);
        }
        member++;
        readHeader();
        inflater.restart();
        memberLength = 0;
        dataCrc.reset();
        earlierCrc = 0;
        inMember = true;
        return true;
    }

    private void readHeader() throws IOException {
        int method = nextByte();
        int flags = nextByte();
        check(method == DEFLATE && (flags & RESERVED_FLAGS) == 0, "its header has an unknown method or flag");
        skipBytes(TIME_AND_SYSTEM_BYTES);
        if ((flags & HAS_EXTRA) != 0) {
            skipBytes(nextNumber(Short.BYTES));
        }
        int openStrings = Integer.bitCount(flags & (HAS_NAME | HAS_COMMENT));
        while (openStrings > 0) {
            openStrings -= nextByte() == 0 ? 1 : 0;
        }
        if ((flags & HAS_HEADER_CRC) != 0) {
            int expected = (int) headerCrc.getValue() & 0xFFFF;
            check(nextNumber(Short.BYTES) == expected, "its header's CRC does not match");
        }
    }

    private void endMember() throws IOException {
        check(nextNumber(Integer.BYTES) == memberCrc(), "its CRC does not match its data");
        check(nextNumber(Integer.BYTES) == memberLength, "its length does not match its data");
        inMember = false;
    }

    private boolean onlyZerosRemain() throws IOException {
        while (input.hasByte()) {
            if (input.read(Byte.SIZE) != 0) {
                return false;
            }
        }
        return true;
    }

    private void skipBytes(int count) throws IOException {
        for (int i = 0; i < count; i++) {
            nextByte();
        }
    }

    private int nextNumber(int bytes) throws IOException {
        int value = 0;
        for (int i = 0; i < bytes; i++) {
            value |= nextByte() << (i * Byte.SIZE);
        }
        return value;
    }

    private int nextByte() throws IOException {
        int value = input.read(Byte.SIZE);
        headerCrc.update(value);
        return value;
    }

    private void check(boolean holds, String problem) throws IOException {
        if (!holds) {
            throw new IOException(damage(problem));
        }
    }

    private String damage(String problem) {
        return "gzip member " + member + " is damaged: " + problem;
    }

    @Override
    public void close() throws IOException {
        source.close();
    }
}
