package dev.millrace.formats.parquet.read;

import dev.millrace.core.error.JobException;
import dev.millrace.core.fetch.RangeReads;
import dev.millrace.core.runtime.Futures;
import dev.millrace.core.runtime.Meter;
import dev.millrace.core.runtime.Stage;
import java.util.concurrent.locks.ReentrantLock;
import java.util.zip.CRC32;
import org.apache.parquet.format.CompressionCodec;
import org.jspecify.annotations.Nullable;

/// A page that the slices of several workers may share. The first to need it reads and unpacks it.
///
/// Holds are taken and given up only within claims, which come one at a time.
abstract sealed class Page permits DataPage, DictionaryPage {
    final StoredChunk chunk;
    final PageFacts facts;
    final Buffers buffers;
    final Buffers.Loan memory;

    private final RangeReads.Bytes bytes;

    private final ReentrantLock lock = new ReentrantLock();
    private volatile boolean prepared;
    private @Nullable Throwable failure;
    private int holds = 1;

    Page(StoredChunk chunk, PageFacts facts, RangeReads.Bytes bytes, Buffers buffers) {
        this.chunk = chunk;
        this.facts = facts;
        this.bytes = bytes;

        this.buffers = buffers;
        this.memory = buffers.newLoan();
    }

    /// Makes the unpacked content ready for any thread to read.
    abstract void index(PageInput content, Decompressors codecs, Meter meter);

    /// Gives back what it has besides its arrays.
    abstract void recycle();

    final void hold() {
        holds++;
    }

    final void release() {
        if (--holds == 0) {
            if (!prepared) {
                bytes.drop(facts.position(), facts.storedBytes());
            }
            memory.close();
            recycle();
        }
    }

    /// Prepares the page unless another worker is at it. A failure is kept for [#prepare].
    final void offerHelp(Decompressors codecs, Meter meter) {
        if (!prepared && lock.tryLock()) {
            prepareAndUnlock(codecs, meter);
        }
    }

    /// Returns when the page can be read, or throws why it cannot.
    final void prepare(Decompressors codecs, Meter meter) {
        if (!prepared) {
            try (var _ = meter.waitingFor(Stage.DECODE)) {
                lock.lockInterruptibly();
            } catch (InterruptedException e) {
                throw JobException.interrupted(e);
            }
            prepareAndUnlock(codecs, meter);
        }
        if (failure != null) {
            throw Futures.unchecked(failure);
        }
    }

    private void prepareAndUnlock(Decompressors codecs, Meter meter) {
        try (var _ = meter.busy(Stage.DECODE)) {
            if (!prepared) {
                index(content(codecs), codecs, meter);
            }
        } catch (RuntimeException | Error e) {
            failure = e;
        } finally {
            prepared = true;
            lock.unlock();
        }
    }

    private PageInput content(Decompressors codecs) {
        if (chunk.codec() == CompressionCodec.UNCOMPRESSED || !facts.isCompressed()) {
            return stored(memory);
        }
        try (Buffers.Loan brief = buffers.newLoan()) {
            PageInput stored = stored(brief);
            int plain = facts.plainBytes();
            byte[] content = memory.take(facts.size());
            System.arraycopy(stored.data(), stored.take(plain), content, 0, plain);
            codecs.unpack(chunk.codec(), stored, content, plain, facts.size() - plain);
            return new PageInput(content, 0, facts.size());
        }
    }

    private PageInput stored(Buffers.Loan loan) {
        long position = facts.position();
        int length = facts.storedBytes();
        byte[] data = loan.take(length);
        bytes.read(position, data, 0, length);
        bytes.drop(position, length);
        Integer expected = facts.crc();
        if (expected != null) {
            var crc = new CRC32();
            crc.update(data, 0, length);
            if ((int) crc.getValue() != expected) {
                throw Flaw.damage("the page at byte " + position + " does not match its CRC");
            }
        }
        return new PageInput(data, 0, length);
    }
}
