package dev.millrace.embulk.timestamp;

import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// The offsets of zone abbreviations. One that several zones use has the meaning that Ruby gives it: `CST` is
/// American, `IST` Indian and `BST` British.
final class ZoneAbbreviations {
    private static final String TABLE = """
            -12:00 Y IDLW
            -11:00 X NT SST
            -10:00 W HST AHST
            -09:00 V AKST YST HDT
            -08:00 U PST AKDT YDT
            -07:00 T MST PDT
            -06:00 S CST MDT
            -05:00 R EST CDT
            -04:00 Q AST EDT CLT
            -03:30 NST
            -03:00 P ADT ART BRT CLST
            -02:30 NDT
            -02:00 O BRST
            -01:00 N
            +00:00 Z UT UTC GMT WET
            +01:00 A BST CET MET MEZ WAT WEST
            +02:00 B CEST MEST MESZ EET SAST CAT
            +03:00 C EEST MSK EAT
            +04:00 D MSD
            +05:00 E PKT
            +05:30 IST
            +05:45 NPT
            +06:00 F
            +07:00 G ICT WIB
            +08:00 H AWST HKT SGT MYT PHT WITA
            +09:00 I JST KST WIT
            +09:30 ACST
            +10:00 K AEST
            +10:30 ACDT
            +11:00 L AEDT
            +12:00 M NZST NZT IDLE
            +13:00 NZDT
            """;

    private static final Map<String, Integer> OFFSETS = offsets();

    private ZoneAbbreviations() {}

    /// The seconds ahead of UTC, or null for an unknown name. Case does not matter.
    static @Nullable Integer offsetOf(String name) {
        return OFFSETS.get(name.toUpperCase(Locale.ROOT));
    }

    private static Map<String, Integer> offsets() {
        Map<String, Integer> offsets = new HashMap<>();
        TABLE.lines().map(line -> List.of(line.split(" ", -1))).forEach(words -> {
            int seconds = ZoneOffset.of(words.getFirst()).getTotalSeconds();
            words.subList(1, words.size()).forEach(name -> offsets.put(name, seconds));
        });
        return Map.copyOf(offsets);
    }
}
