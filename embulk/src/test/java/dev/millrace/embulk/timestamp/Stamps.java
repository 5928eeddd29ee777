package dev.millrace.embulk.timestamp;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.core.batch.Batch;
import dev.millrace.core.batch.InstantColumn;
import dev.millrace.core.bytes.ByteOutput;
import dev.millrace.core.bytes.Words;
import dev.millrace.core.type.Schema;
import dev.millrace.formats.value.TimestampFormat;
import java.time.Instant;
import java.time.LocalDate;

/// Drives a format with strings and instants.
final class Stamps {
    private final TimestampFormat.Parser parser;
    private final TimestampFormat.Printer printer;
    private final InstantColumn column = newColumn();

    Stamps(TimestampFormat format) {
        this.parser = format.newParser();
        this.printer = format.newPrinter();
    }

    static Stamps of(String pattern, String zone) {
        return new Stamps(TimestampFormats.of(pattern, Zones.parse(zone), LocalDate.EPOCH));
    }

    static InstantColumn newColumn() {
        var batch = new Batch(Schema.parse("t DateTime64(9)"));
        batch.reset(1);
        return (InstantColumn) batch.column(0);
    }

    /// Surrounds the text with digits, which a parser that left its span would take in.
    Instant parse(String text) {
        byte[] data = ("77" + text + "7".repeat(Words.PADDING)).getBytes(UTF_8);
        parser.parse(data, 2, data.length - Words.PADDING, column, 0);
        return Instant.ofEpochSecond(column.seconds()[0], column.nanos()[0]);
    }

    String print(Instant instant) {
        var out = new ByteOutput();
        out.write((byte) 'x');
        printer.print(instant.getEpochSecond(), instant.getNano(), out);
        return new String(out.array(), 1, out.size() - 1, UTF_8);
    }
}
