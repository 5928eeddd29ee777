package dev.millrace.embulk.filter;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.core.batch.BytesColumn;
import dev.millrace.core.batch.LongColumn;
import dev.millrace.core.error.JobException;
import dev.millrace.core.error.Messages;
import dev.millrace.core.error.UsageException;
import dev.millrace.core.runtime.JobContext;
import dev.millrace.core.type.DataType;
import dev.millrace.formats.cast.Cast;
import org.jcodings.specific.UTF8Encoding;
import org.joni.Matcher;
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
        } catch (JOniException | org.jcodings.exception.JCodingsException e) {
            throw new UsageException(Messages.quote(pattern) + " is not a regular expression: " + e.getMessage(), e);
        }
    }

    @Override
    public Step start(JobContext context, Cast.Failures refusals) {
        Regex regex = compile(pattern);
        Cast matches = Cast.from(DataType.STRING)
                .mapped(
                        DataType.BOOL,
                        (from, to, row) ->
                                ((LongColumn) to).values()[row] = matches(regex, (BytesColumn) from, row) ? 1 : 0);
        return (column, rows) -> matches.apply(column, rows, refusals);
    }

    private static boolean matches(Regex regex, BytesColumn texts, int row) {
        int start = texts.starts()[row];
        int end = texts.ends()[row];
        try {
            Matcher matcher = regex.matcherNoRegion(texts.data(), start, end);
            return matcher.searchInterruptible(start, end, Option.NONE) >= 0;
        } catch (InterruptedException e) {
            throw JobException.interrupted(e);
        }
    }
}
