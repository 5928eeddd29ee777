package dev.millrace.cli.shell;

import dev.millrace.sql.syntax.Parser;
import org.jline.reader.EOFError;
import org.jline.reader.ParsedLine;
import org.jline.reader.impl.DefaultParser;

/// Tells the line editor where words end, and that a statement goes on until its `;`.
final class SqlLines extends DefaultParser {
    SqlLines() {
        setQuoteChars(new char[0]);
        setEscapeChars(null);
    }

    @Override
    public ParsedLine parse(String text, int cursor, ParseContext context) {
        if (context == ParseContext.ACCEPT_LINE
                && !text.isBlank()
                && !Shell.FAREWELL.matcher(text).matches()
                && !Parser.endsStatement(text)) {
            throw new EOFError(-1, -1, "the statement goes on");
        }
        return super.parse(text, cursor, context);
    }

    @Override
    public boolean isDelimiterChar(CharSequence text, int index) {
        return !Character.isJavaIdentifierPart(text.charAt(index));
    }
}
