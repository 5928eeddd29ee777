package dev.millrace.embulk.filter;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.core.batch.BytesColumn;
import dev.millrace.core.batch.Column;
import dev.millrace.core.batch.LongColumn;
import dev.millrace.core.error.JobException;
import dev.millrace.core.error.Messages;
import dev.millrace.core.error.UsageException;
import dev.millrace.core.runtime.JobContext;
import dev.millrace.core.type.DataType;
import dev.millrace.formats.cast.Cast;
import java.util.Arrays;
import org.jcodings.exception.JCodingsException;
import org.jcodings.specific.UTF8Encoding;
import org.joni.Option;
import org.joni.Regex;
import org.joni.Syntax;
import org.joni.WarnCallback;
import org.joni.exception.JOniException;

/// Tells whether a regular expression of Ruby's matches within each string, with the engine that Embulk uses.
record RubyMatch(String pattern) implements Change {
    RubyMatch {
        var _ = compile(pattern);
    }

    private static Regex compile(String pattern) {
        byte[] bytes = pattern.getBytes(UTF_8);
        try {
            return new Regex(
                    bytes, 0, bytes.length, Option.NONE, UTF8Encoding.INSTANCE, Syntax.RUBY, WarnCallback.NONE);
        } catch (JOniException | JCodingsException e) {
            throw new UsageException(Messages.quote(pattern) + " is not a regular expression: " + e.getMessage(), e);
        }
    }

    @Override
    public Step start(JobContext context, Cast.Failures refusals) {
        Cast matches = Cast.from(DataType.STRING).mapped(DataType.BOOL, new Matching(compile(pattern)));
        return (column, rows) -> matches.apply(column, rows, refusals);
    }

    /// Starting a search costs more than parsing a row, and short values tend to recur, so their answers are kept.
    private static final class Matching implements Cast.Mapper {
        private static final int SLOT_BITS = 10;
        private static final int MAX_KEPT_BYTES = 32;

        private final Regex regex;
        private final byte[] texts = new byte[MAX_KEPT_BYTES << SLOT_BITS];
        private final int[] lengths = new int[1 << SLOT_BITS];
        private final boolean[] answers = new boolean[1 << SLOT_BITS];

        Matching(Regex regex) {
            this.regex = regex;
            Arrays.fill(lengths, -1);
        }

        @Override
        public void convert(Column from, Column to, int row) {
            var spans = (BytesColumn) from;
            int start = spans.starts()[row];
            int end = spans.ends()[row];
            boolean found =
                    end - start > MAX_KEPT_BYTES ? search(spans.data(), start, end) : recall(spans.data(), start, end);
            ((LongColumn) to).values()[row] = found ? 1 : 0;
        }

        private boolean recall(byte[] data, int start, int end) {
            int hash = 0;
            for (int at = start; at < end; at++) {
                hash = 31 * hash + data[at];
            }
            int slot = hash & (lengths.length - 1);
            int kept = slot * MAX_KEPT_BYTES;
            if (lengths[slot] != end - start || !Arrays.equals(data, start, end, texts, kept, kept + end - start)) {
                answers[slot] = search(data, start, end);
                lengths[slot] = end - start;
                System.arraycopy(data, start, texts, kept, end - start);
            }
            return answers[slot];
        }

        private boolean search(byte[] data, int start, int end) {
            try {
                return regex.matcherNoRegion(data, start, end).searchInterruptible(start, end, Option.NONE) >= 0;
            } catch (InterruptedException e) {
                throw JobException.interrupted(e);
            }
        }
    }
}
