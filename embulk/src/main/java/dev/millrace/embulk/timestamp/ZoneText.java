package dev.millrace.embulk.timestamp;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.core.bytes.ByteOutput;
import dev.millrace.embulk.timestamp.Token.Padding;
import dev.millrace.embulk.timestamp.Token.Style;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Arrays;
import java.util.Locale;

/// Prints one zone directive. A zone has few offsets, so the text for each is made once. For one thread.
final class ZoneText {
    private final Token.Part part;
    private final ZoneId zone;
    private int[] offsets = new int[0];
    private byte[][] texts = new byte[0][];

    ZoneText(Token.Part part, ZoneId zone) {
        this.part = part;
        this.zone = zone;
    }

    /// @param offset the zone's at that instant, in seconds
    void print(long epochSeconds, int offset, ByteOutput out) {
        int index = 0;
        while (index < offsets.length && offsets[index] != offset) {
            index++;
        }
        if (index == offsets.length) {
            offsets = Arrays.copyOf(offsets, index + 1);
            offsets[index] = offset;
            texts = Arrays.copyOf(texts, index + 1);
            texts[index] = spell(epochSeconds, offset).getBytes(UTF_8);
        }
        out.write(texts[index]);
    }

    private String spell(long epochSeconds, int offset) {
        if (part.directive() == Directive.ZONE_NAME) {
            return name(epochSeconds, offset);
        }
        return offset == 0 && part.directive() == Directive.OFFSET_OR_Z ? "Z" : number(offset, part.style());
    }

    /// An abbreviation that would read back as another offset, such as China's CST, gives way to the offset.
    private String name(long epochSeconds, int offset) {
        String name = DateTimeFormatter.ofPattern("z", Locale.US)
                .format(Instant.ofEpochSecond(epochSeconds).atZone(zone));
        Integer meant = ZoneAbbreviations.offsetOf(name);
        if (meant != null && meant == offset && !zone.equals(ZoneOffset.UTC)) {
            return name;
        }
        return offset == 0 ? "UTC" : ZoneOffset.ofTotalSeconds(offset).getId();
    }

    private static String number(int offset, Style style) {
        int hours = Math.abs(offset) / 3600;
        int minutes = Math.abs(offset) / 60 % 60;
        int seconds = Math.abs(offset) % 60;
        String tailFormat = switch (style.colons()) {
            case 0 -> "%02d";
            case 1 -> ":%02d";
            case 2 -> ":%02d:%02d";
            default -> seconds != 0 ? ":%02d:%02d" : minutes != 0 ? ":%02d" : "";
        };
        String tail = String.format(Locale.ROOT, tailFormat, minutes, seconds);
        String sign = offset < 0 ? "-" : "+";
        int fill = Math.max(3, style.width() - tail.length()) - (sign + hours).length();
        if (style.padding() == Padding.SPACES) {
            return " ".repeat(fill) + sign + hours + tail;
        }
        return sign + "0".repeat(style.padding() == Padding.NONE ? 0 : fill) + hours + tail;
    }
}
