package dev.millrace.formats.avro.read;

import static java.util.Objects.requireNonNull;

import dev.millrace.core.batch.Batch;
import dev.millrace.core.bytes.ByteOutput;
import dev.millrace.core.fetch.ChunkStream;
import dev.millrace.core.fetch.ObjectStreams;
import dev.millrace.core.format.Chunk;
import dev.millrace.core.format.InputObjects;
import dev.millrace.core.job.Feed;
import dev.millrace.core.runtime.Meter;
import dev.millrace.core.runtime.Stage;
import dev.millrace.core.store.ObjectInfo;
import dev.millrace.core.store.Store;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/// Deals the blocks of consecutive files to the workers, which decompress and decode them side by side.
final class AvroFeed implements Feed {
    // Small blocks are taken together. Their stored size says little of their plain one, hence the other limits.
    private static final int BYTES_PER_CLAIM = 128 << 10;
    private static final int ROWS_PER_CLAIM = 4096;
    private static final int BLOCKS_PER_CLAIM = 16;

    private final Function<AvroType, RowReader> readers;
    private final List<ObjectInfo> objects;
    private final List<String> names;
    private final int firstInput;
    private final ObjectStreams streams;
    private final Meter meter;
    private final List<BlockExpander> expanders = new ArrayList<>();
    private int opened;
    private @Nullable Container current;

    /// @param readers makes a reader for the rows of one file
    AvroFeed(Function<AvroType, RowReader> readers, InputObjects objects, int firstInput) {
        Store store = objects.context().get(objects.store());
        this.readers = readers;
        this.objects = objects.objects();
        this.names = objects.objects().stream()
                .map(object -> store.describe(object.key()))
                .toList();
        this.firstInput = firstInput;
        this.meter = objects.context().meter();
        this.streams = ObjectStreams.open(objects.store(), objects.objects(), objects::codecs, objects.context());
    }

    @Override
    public synchronized Cursor newCursor() {
        expanders.add(new BlockExpander());
        return new BlockCursor(expanders.getLast());
    }

    @Override
    public Stage supplier() {
        return streams.supplier();
    }

    @Override
    public synchronized void close() {
        streams.close();
        expanders.forEach(BlockExpander::close);
    }

    /// Returns a file that has another block, or null at the end. An object that was listed as empty is a marker.
    private @Nullable Container fileWithBlock() {
        while (current == null || !current.hasBlock()) {
            if (opened == names.size()) {
                return null;
            }
            opened++;
            ChunkStream chunks = streams.nextObject();
            Chunk first = chunks.next();
            if (objects.get(opened - 1).size() == 0) {
                first.moveTo(new byte[0], 0);
            } else {
                current = new Container(first, chunks);
            }
        }
        return current;
    }

    private final class BlockCursor implements Cursor {
        private final BlockExpander expander;
        private final ByteOutput stored = new ByteOutput();
        private final ByteOutput plain = new ByteOutput();
        private final List<Container.Block> blocks = new ArrayList<>();
        private @Nullable Container file;
        private @Nullable RowReader reader;
        private int object = -1;

        BlockCursor(BlockExpander expander) {
            this.expander = expander;
        }

        @Override
        public boolean claim() {
            try {
                file = fileWithBlock();
                if (file != null) {
                    takeBlocks(file);
                }
                return file != null;
            } catch (Flaw flaw) {
                throw flaw.in(names.get(opened - 1));
            }
        }

        private void takeBlocks(Container from) {
            if (object != opened - 1) {
                object = opened - 1;
                reader = null;
            }
            stored.clear();
            blocks.clear();
            long rows = 0;
            do {
                blocks.add(from.readBlock(stored));
                rows += blocks.getLast().rows();
            } while (stored.size() < BYTES_PER_CLAIM
                    && rows < ROWS_PER_CLAIM
                    && blocks.size() < BLOCKS_PER_CLAIM
                    && from.hasBlock());
        }

        @Override
        public int input() {
            return firstInput + object;
        }

        @Override
        public int bytes() {
            return stored.size();
        }

        @Override
        public Batch read() {
            Container claimed = requireNonNull(file);
            try (var _ = meter.busy(Stage.CONVERT)) {
                if (reader == null) {
                    reader = readers.apply(claimed.row);
                }
                byte[] data = claimed.codec == BlockExpander.Method.NULL ? stored.array() : expand(claimed.codec);
                return reader.read(data, blocks);
            } catch (Flaw flaw) {
                throw flaw.in(names.get(object));
            }
        }

        /// Makes `blocks` describe the plain bytes, and returns those.
        private byte[] expand(BlockExpander.Method codec) {
            plain.clear();
            int start = 0;
            try (var _ = meter.busy(Stage.DECODE)) {
                for (int index = 0; index < blocks.size(); index++) {
                    Container.Block block = blocks.get(index);
                    expander.expand(codec, stored.array(), start, block.end() - start, plain);
                    if (plain.size() > 2 * Container.MAX_BLOCK_BYTES) {
                        throw new Flaw("a run of small Avro blocks expands too far to be held in memory");
                    }
                    blocks.set(index, new Container.Block(block.rows(), plain.size()));
                    start = block.end();
                }
            }
            return plain.array();
        }
    }
}
