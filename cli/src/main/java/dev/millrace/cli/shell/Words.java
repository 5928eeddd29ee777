package dev.millrace.cli.shell;

import dev.millrace.sql.Session;
import java.util.List;
import java.util.stream.Stream;
import org.jline.reader.Candidate;
import org.jline.reader.Completer;
import org.jline.reader.LineReader;
import org.jline.reader.ParsedLine;

/// Completes keywords, and the names of tables, columns, functions, formats and settings.
record Words(Session session) implements Completer {
    private static final String KEYWORDS =
            "ALL AND ARRAY BETWEEN CASE CAST CREATE DATABASE DATABASES DESC DESCRIBE DISTINCT DROP ELSE END "
                    + "ENGINE EXISTS EXPLAIN "
                    + "FORMAT FROM FUNCTION GROUP HAVING INNER INSERT INTERVAL INTO JOIN LEFT LIKE LIMIT "
                    + "MergeTree Memory NOT NULL OFFSET ORDER OUTFILE OVER PARTITION "
                    + "REPLACE SELECT SET SETTINGS SHOW TABLE TABLES THEN TRUNCATE UNION USING VALUES WHEN WHERE WITH";

    @Override
    public void complete(LineReader reader, ParsedLine line, List<Candidate> candidates) {
        Stream.of(KEYWORDS.split(" ")).forEach(keyword -> candidates.add(new Candidate(keyword)));
        // A name may be followed by a bracket or a comma, so no space is put after it.
        session.vocabulary()
                .distinct()
                .forEach(name -> candidates.add(new Candidate(name, name, null, null, null, null, false)));
    }
}
