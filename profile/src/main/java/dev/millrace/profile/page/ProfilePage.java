package dev.millrace.profile.page;

import static dev.millrace.profile.Json.array;
import static dev.millrace.profile.Json.string;
import static dev.millrace.profile.Json.tuple;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Map.entry;
import static java.util.Objects.requireNonNull;

import dev.millrace.core.engine.Receipt;
import dev.millrace.profile.Profile;
import dev.millrace.profile.SampleTable;
import dev.millrace.profile.Timeline;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/// Joins the page's markup, style and scripts with a profile. All that comes from the job is in one block of JSON,
/// which the scripts show as text only.
public final class ProfilePage {
    /// How every page starts.
    public static final String START = "<!doctype html><!-- millrace profile -->";

    private static final List<String> SCRIPTS = List.of("common.js", "summary.js", "timeline.js", "flame.js");
    private static final int MAX_INPUT_NAMES = 3;
    private static final int MAX_TITLE_CHARS = 10_000;
    private static final int NANOS_PER_MICRO = 1000;

    private ProfilePage() {}

    /// @param title the command or statement, without its secrets
    public static String render(String title, Receipt receipt, Profile profile) {
        return START + "\n" + resource("page.html")
                + "<style>\n" + resource("page.css") + "</style>\n"
                + "<script type=\"application/json\" id=\"data\">" + data(title, receipt, profile) + "</script>\n"
                + SCRIPTS.stream()
                        .map(ProfilePage::resource)
                        .collect(Collectors.joining("\n", "<script type=\"module\">\n", "</script>\n"));
    }

    /// Times are in microseconds.
    private static String data(String title, Receipt receipt, Profile profile) {
        SampleTable table = SampleTable.of(profile.samples());
        List<Map.Entry<String, Object>> members = List.of(
                entry(
                        "title",
                        string(title.length() > MAX_TITLE_CHARS ? title.substring(0, MAX_TITLE_CHARS) + "…" : title)),
                entry("start", string(profile.start().toString())),
                entry("duration", profile.duration().toNanos() / NANOS_PER_MICRO),
                entry("cpu", profile.cpuTime().toNanos() / NANOS_PER_MICRO),
                entry("cores", Runtime.getRuntime().availableProcessors()),
                entry("period", (double) profile.period().toNanos() / NANOS_PER_MICRO),
                entry("exact", profile.exact()),
                entry("rows", tuple(receipt.rowsRead(), receipt.rowsWritten())),
                entry("bytes", tuple(receipt.bytesRead(), receipt.bytesWritten())),
                entry("inputCount", receipt.inputs().size()),
                entry(
                        "inputs",
                        array(
                                receipt.inputs().stream().limit(MAX_INPUT_NAMES).toList(),
                                input -> string(input.name()))),
                entry("bottleneck", string(receipt.bottleneck().label())),
                entry("stages", array(receipt.stages(), ProfilePage::stage)),
                entry("step", (double) profile.timeline().stepNanos() / NANOS_PER_MICRO),
                entry("lanes", array(profile.timeline().lanes(), ProfilePage::lane)),
                entry(
                        "frames",
                        array(
                                table.frames(),
                                frame -> tuple(string(frame.symbol()), string(frame.line()), frame.nativeCode()))),
                entry("stacks", array(table.stacks(), stack -> array(stack, frame -> frame))),
                entry("threads", array(table.threads(), thread -> tuple(string(thread.name()), thread.overhead()))),
                entry(
                        "samples",
                        array(table.rows(), row -> tuple(row.thread(), row.nanos() / NANOS_PER_MICRO, row.stack()))));
        return members.stream()
                .map(member -> string(member.getKey()) + ":" + member.getValue())
                .collect(Collectors.joining(",", "{", "}"));
    }

    private static String stage(Receipt.StageTime time) {
        return tuple(
                string(time.stage().label()),
                Math.round(time.busySeconds() * 1e6),
                Math.round(time.waitingSeconds() * 1e6));
    }

    private static String lane(Timeline.Lane lane) {
        return tuple(
                string(lane.thread()),
                array(
                        lane.activities(),
                        activity -> tuple(
                                string(activity.stage().label()),
                                activity.waiting(),
                                array(activity.nanos(), nanos -> (nanos + NANOS_PER_MICRO / 2) / NANOS_PER_MICRO))));
    }

    private static String resource(String name) {
        try (InputStream in = requireNonNull(ProfilePage.class.getResourceAsStream(name), name)) {
            return new String(in.readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
