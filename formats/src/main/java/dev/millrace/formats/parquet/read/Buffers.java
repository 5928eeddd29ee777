package dev.millrace.formats.parquet.read;

import dev.millrace.core.batch.Column;
import dev.millrace.core.bytes.Words;
import dev.millrace.core.runtime.ArrayPool;
import dev.millrace.core.type.DataType;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/// Reuses the arrays of pages and the columns of dictionaries, which are too large to be cheap garbage. Safe for many
/// threads.
final class Buffers {
    /// The most that one page may take, stored or unpacked. Writers aim at about 1 MiB, and the largest at 100 MiB.
    static final int MAX_PAGE_BYTES = 256 << 20;

    private final ArrayPool arrays;
    private final Map<DataType, Deque<Column>> columns = new HashMap<>();

    /// @param limit the most bytes of arrays to keep unused
    Buffers(long limit) {
        this.arrays = new ArrayPool(limit);
    }

    Loan newLoan() {
        return new Loan();
    }

    private byte[] take(long length) {
        if (length > MAX_PAGE_BYTES) {
            throw new Flaw(
                    "a page of over " + (MAX_PAGE_BYTES >> 20) + " MiB is not supported, or the file is damaged");
        }
        return arrays.take((int) length + Words.PADDING);
    }

    synchronized Column takeColumn(DataType type) {
        Deque<Column> spare = columns.get(type);
        return spare == null || spare.isEmpty() ? Column.of(type) : spare.removeLast();
    }

    synchronized void giveColumn(DataType type, Column column) {
        columns.computeIfAbsent(type, _ -> new ArrayDeque<>()).add(column);
    }

    /// Arrays that are given back together. One thread at a time uses it.
    final class Loan implements AutoCloseable {
        private final List<byte[]> taken = new ArrayList<>(2);

        /// Returns an array of undefined content that has [Words#PADDING] bytes after `length`.
        byte[] take(long length) {
            taken.add(Buffers.this.take(length));
            return taken.getLast();
        }

        @Override
        public void close() {
            taken.forEach(arrays::give);
            taken.clear();
        }
    }
}
