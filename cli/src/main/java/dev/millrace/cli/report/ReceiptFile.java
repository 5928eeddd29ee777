package dev.millrace.cli.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.core.engine.Receipt;
import dev.millrace.core.error.JobException;
import dev.millrace.core.error.UsageException;
import dev.millrace.core.job.Input;
import dev.millrace.core.runtime.Phases;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringWriter;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.json.JsonFactory;

/// Writes a receipt as JSON.
public final class ReceiptFile {
    private static final String RECEIPT_START = "{\"rows_read\":";
    private static final String OTHER_DATA = "it holds something other than a receipt";

    private final Path path;

    private ReceiptFile(Path path) {
        this.path = path;
    }

    /// Refuses a path that cannot be written, before the job has published anything.
    public static ReceiptFile check(Path path) {
        Path existing = Files.exists(path) ? path : path.toAbsolutePath().getParent();
        if (Files.isDirectory(path) || existing == null || !Files.isWritable(existing)) {
            throw new UsageException("cannot write the report to " + path
                    + ": it must be a file in a local directory that exists and is writable");
        }
        if (holdsOtherData(path)) {
            throw new UsageException("cannot write the report to " + path + ": " + OTHER_DATA);
        }
        return new ReceiptFile(path);
    }

    /// Keeps a mistyped name from overwriting the job's input or output.
    private static boolean holdsOtherData(Path path) {
        if (!Files.isRegularFile(path) || path.startsWith("/dev/stdout") || path.startsWith("/dev/stderr")) {
            return false;
        }
        try (InputStream old = Files.newInputStream(path)) {
            String start = new String(old.readNBytes(RECEIPT_START.length()), UTF_8);
            return !start.isEmpty() && !start.equals(RECEIPT_START);
        } catch (IOException e) {
            throw JobException.cannot("read " + path, e);
        }
    }

    public void write(Receipt receipt) {
        var text = new StringWriter();
        try (JsonGenerator json = new JsonFactory().createGenerator(ObjectWriteContext.empty(), text)) {
            json.writeStartObject()
                    .writeNumberProperty("rows_read", receipt.rowsRead())
                    .writeNumberProperty("rows_written", receipt.rowsWritten())
                    .writeNumberProperty("rows_rejected", receipt.rowsRejected())
                    .writeNumberProperty("rows_filtered", receipt.rowsFiltered())
                    .writeNumberProperty("bytes_read", receipt.bytesRead())
                    .writeNumberProperty("bytes_written", receipt.bytesWritten())
                    .writeNumberProperty("seconds", seconds(receipt.seconds()))
                    .writeStringProperty("bottleneck", receipt.bottleneck().label());
            writeStages(receipt.stages(), json);
            if (!receipt.phases().seconds().isEmpty()) {
                writeLoad(receipt, json);
            }
            writeInputs(receipt.inputs(), json);
            json.writeEndObject();
        }
        try {
            if (holdsOtherData(path)) {
                throw new IOException(OTHER_DATA);
            }
            Files.writeString(path, text + "\n");
        } catch (IOException e) {
            throw JobException.cannot("write the report of the finished job to " + path, e);
        }
    }

    private static void writeStages(List<Receipt.StageTime> stages, JsonGenerator json) {
        json.writeObjectPropertyStart("stages");
        for (Receipt.StageTime time : stages) {
            json.writeObjectPropertyStart(time.stage().label())
                    .writeNumberProperty("busy_seconds", seconds(time.busySeconds()))
                    .writeNumberProperty("waiting_seconds", seconds(time.waitingSeconds()))
                    .writeEndObject();
        }
        json.writeEndObject();
    }

    private static void writeLoad(Receipt receipt, JsonGenerator json) {
        json.writeObjectPropertyStart("phases");
        for (Phases.Phase phase : Phases.Phase.values()) {
            json.writeNumberProperty(
                    phase.label() + "_seconds",
                    seconds(receipt.phases().seconds().getOrDefault(phase, 0.0)));
        }
        json.writeNumberProperty("overlap_seconds", seconds(receipt.phases().overlapSeconds()))
                .writeEndObject();
        json.writeNumberProperty("shards", receipt.shards());
    }

    private static void writeInputs(List<Input> inputs, JsonGenerator json) {
        json.writeArrayPropertyStart("inputs");
        for (Input input : inputs) {
            json.writeStartObject().writeStringProperty("name", input.name());
            if (input.bytes() >= 0) {
                json.writeNumberProperty("bytes", input.bytes());
            }
            if (!input.etag().isEmpty()) {
                json.writeStringProperty("etag", input.etag());
            }
            json.writeEndObject();
        }
        json.writeEndArray();
    }

    private static BigDecimal seconds(double seconds) {
        return BigDecimal.valueOf(Math.round(seconds * 1e6), 6);
    }
}
