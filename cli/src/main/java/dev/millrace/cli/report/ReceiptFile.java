package dev.millrace.cli.report;

import dev.millrace.core.engine.Receipt;
import dev.millrace.core.job.Input;
import dev.millrace.core.runtime.Phases;
import java.io.StringWriter;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.json.JsonFactory;

/// Writes a receipt as JSON.
public final class ReceiptFile {
    private static final String RECEIPT_START = "{\"rows_read\":";

    private final ReportFile file;

    private ReceiptFile(ReportFile file) {
        this.file = file;
    }

    /// Refuses a path that cannot be written, before the job has published anything.
    public static ReceiptFile check(Path path) {
        return new ReceiptFile(ReportFile.check(path, "report", "a receipt", RECEIPT_START));
    }

    /// @param error why the job failed, if it did
    public void write(Receipt receipt, @Nullable String error) {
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
            json.writeStringProperty("status", error == null ? "done" : "failed");
            if (error != null) {
                json.writeStringProperty("error", error);
            }
            writeStages(receipt.stages(), json);
            if (!receipt.phases().seconds().isEmpty()) {
                writeLoad(receipt, json);
            }
            writeInputs(receipt.inputs(), json);
            json.writeEndObject();
        }
        file.write(text + "\n");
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
