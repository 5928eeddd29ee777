package dev.millrace.formats.parquet.write;

import dev.millrace.core.bytes.ByteOutput;
import dev.millrace.core.split.Spool;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Keeps the entries of row groups until their files end. Thousands of open files make small row groups, whose entries
/// grow with the input, so beyond a limit they wait in a [Spool]. Safe for many threads.
final class FooterSpace {
    private long freeBytes;
    private @Nullable Spool spool;

    FooterSpace(long memoryBytes) {
        this.freeBytes = memoryBytes;
    }

    Entries newEntries() {
        return new Entries();
    }

    synchronized void close() {
        if (spool != null) {
            spool.close();
        }
    }

    /// Those of one file.
    final class Entries {
        private final List<byte[]> first = new ArrayList<>();
        private Spool.@Nullable Entry rest;

        void add(byte[] entry) {
            synchronized (FooterSpace.this) {
                if (rest == null && entry.length <= freeBytes) {
                    freeBytes -= entry.length;
                    first.add(entry);
                    return;
                }
                spool = spool == null ? new Spool() : spool;
                rest = rest == null ? spool.newEntry() : rest;
                rest.write(entry, 0, entry.length);
            }
        }

        /// All of them, joined.
        byte[] toByteArray() {
            var all = new ByteOutput();
            first.forEach(all::write);
            synchronized (FooterSpace.this) {
                if (rest != null) {
                    rest.copyTo(all::write);
                }
            }
            return all.toByteArray();
        }

        /// Leaves their memory to other files.
        void release() {
            synchronized (FooterSpace.this) {
                first.forEach(entry -> freeBytes += entry.length);
            }
        }
    }
}
