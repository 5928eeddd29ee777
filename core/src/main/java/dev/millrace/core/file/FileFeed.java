package dev.millrace.core.file;

import dev.millrace.core.batch.Batch;
import dev.millrace.core.fetch.ChunkStream;
import dev.millrace.core.fetch.ObjectStreams;
import dev.millrace.core.format.Chunk;
import dev.millrace.core.format.ChunkParser;
import dev.millrace.core.format.MarkedChunk;
import dev.millrace.core.job.Feed;
import dev.millrace.core.job.Input;
import dev.millrace.core.job.Position;
import dev.millrace.core.reject.BadRows;
import dev.millrace.core.reject.Tolerance;
import dev.millrace.core.runtime.Stage;
import dev.millrace.core.state.Saved;
import java.util.List;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/// Deals the chunks of consecutive objects to the workers' parsers.
final class FileFeed implements Feed {
    private final ObjectStreams streams;
    private final UnaryOperator<ChunkStream> cutting;
    private final Supplier<ChunkParser> parsers;
    private final Tolerance tolerance;
    private final List<Input> inputs;
    private final int endInput;
    private int currentInput;
    private @Nullable ChunkStream current;
    private final boolean marked;

    /// Where the next chunk starts, among the decoded bytes of the current input.
    private long offset;
    private @Nullable Saved parserState;

    FileFeed(
            ObjectStreams streams,
            UnaryOperator<ChunkStream> cutting,
            Supplier<ChunkParser> parsers,
            Tolerance tolerance,
            List<Input> inputs,
            Position from,
            int endInput,
            boolean marked) {
        this.marked = marked;
        this.offset = from.offset();
        this.parserState = from.parser();
        this.streams = streams;
        this.cutting = cutting;
        this.parsers = parsers;
        this.tolerance = tolerance;
        this.inputs = inputs;
        this.currentInput = from.input();
        this.endInput = endInput;
    }

    @Override
    public Cursor newCursor() {
        return new FileCursor();
    }

    @Override
    public Stage supplier() {
        return streams.supplier();
    }

    @Override
    public void close() {
        streams.close();
    }

    private final class FileCursor implements Cursor {
        private final ChunkParser parser = parsers.get();
        private int input;
        private int bytes;
        private long end;
        private @Nullable MarkedChunk mark;

        @Override
        public boolean claim() {
            if (currentInput == endInput) {
                return false;
            }
            if (current == null) {
                current = cutting.apply(streams.nextObject());
            }
            Chunk chunk = current.next();
            input = currentInput;
            bytes = chunk.length();
            // An object without a version may be another when it is read again.
            mark = marked && !inputs.get(input).etag().isEmpty() ? new MarkedChunk(chunk, offset, parserState) : null;
            parser.claim(inputs.get(input).name(), mark == null ? chunk : mark);
            parserState = null;
            end = offset + bytes;
            offset = chunk.isLast() ? 0 : end;
            if (chunk.isLast()) {
                current = null;
                currentInput++;
            }
            return true;
        }

        @Override
        public int input() {
            return input;
        }

        @Override
        public int bytes() {
            return bytes;
        }

        @Override
        public @Nullable Position end() {
            return mark == null || mark.isLast() || mark.stateAfter() == null
                    ? null
                    : new Position(input, end, mark.stateAfter(), mark.restart());
        }

        @Override
        public Batch read() {
            BadRows.current().allow(tolerance);
            return parser.parse();
        }
    }
}
