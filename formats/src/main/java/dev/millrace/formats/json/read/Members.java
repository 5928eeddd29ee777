package dev.millrace.formats.json.read;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.core.bytes.ByteOutput;
import dev.millrace.core.error.Messages;
import dev.millrace.core.type.DataType;
import dev.millrace.core.type.Field;
import dev.millrace.core.type.Schema;
import dev.millrace.formats.json.read.NdjsonInput.Leniency;
import dev.millrace.formats.parse.DefaultValues;
import dev.millrace.formats.parse.JsonText;
import dev.millrace.formats.scan.Utf8;
import dev.millrace.formats.value.BadValue;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/// Finds the member for a key: the column of exactly that name, or else one that differs only in letter case.
final class Members {
    /// Bounds what is remembered of inputs whose keys are data. Further keys are resolved each time.
    private static final int MAX_SPELLINGS = 2 * Schema.MAX_COLUMNS;

    /// One for each column of the schema.
    final List<Member> declared = new ArrayList<>();

    final int requiredCount;

    /// The member that takes each object whole, if there is one.
    final @Nullable Member whole;

    private final NdjsonInput input;
    private final List<Field> fields;
    private final Map<String, Member> byName = new HashMap<>();
    private final Map<String, Member> byAnyCase = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    private final Map<ByteBuffer, Member> bySpelling = new HashMap<>();
    private final Set<String> unknownKeys = new LinkedHashSet<>();
    private ByteBuffer probe = ByteBuffer.allocate(0);

    /// @param columns the indexes of those whose values are wanted
    Members(NdjsonInput input, List<Field> fields, List<Integer> columns) {
        this.input = input;
        this.fields = fields;
        Set<Integer> wanted = Set.copyOf(columns);
        for (Field field : fields) {
            int column = declared.size();
            var member = new Member(
                    field.name(),
                    column,
                    wanted.contains(column) ? use(field.type()) : Member.Use.NONE,
                    doesWithout(field, Leniency.NULL_AS_DEFAULT),
                    !doesWithout(field, Leniency.MISSING_AS_DEFAULT));
            declared.add(member);
            byName.put(field.name(), member);
            if (input.keys() == NdjsonInput.Keys.ANY_CASE) {
                byAnyCase.putIfAbsent(field.name(), member);
            }
        }
        this.whole = input.keys() == NdjsonInput.Keys.UNREAD ? declared.getFirst() : null;
        this.requiredCount =
                declared.stream().mapToInt(member -> member.required).sum();
    }

    private static Member.Use use(DataType type) {
        return switch (type) {
            case DataType.Text _, DataType.FixedText _, DataType.Enumeration _ -> Member.Use.TEXT;
            case DataType.Binary _ -> Member.Use.BASE64;
            case DataType.Json _ -> Member.Use.JSON;
            default -> Member.Use.PARSED;
        };
    }

    private boolean doesWithout(Field field, Leniency leniency) {
        return field.nullable() || (input.allowed().contains(leniency) && DefaultValues.existFor(field));
    }

    /// The keys that were met and are no column's, in order.
    Set<String> unknownKeys() {
        return unknownKeys;
    }

    /// @param start and `end` bound the text between the key's quotes
    @SuppressWarnings("ReferenceEquality") // The buffer is replaced when it grows.
    Member find(byte[] data, int start, int end) {
        if (probe.array() != data) {
            probe = ByteBuffer.wrap(data);
        }
        Member member = bySpelling.get(probe.limit(end).position(start));
        if (member == null) {
            member = resolve(name(data, start, end), start);
            if (bySpelling.size() < MAX_SPELLINGS) {
                bySpelling.put(ByteBuffer.wrap(Arrays.copyOfRange(data, start, end)), member);
                if (member.column < 0) {
                    unknownKeys.add(member.name);
                }
            }
        }
        return member;
    }

    static String name(byte[] data, int start, int end) {
        var name = new ByteOutput();
        try {
            JsonText.unescape(data, start, end, name);
        } catch (BadValue e) {
            throw new Flaw(start, null, "the key " + Messages.quote(data, start, end) + " " + e.problem(), null);
        }
        if (!Utf8.isValid(data, start, end)) {
            throw new Flaw(start, null, "the key " + Messages.quote(data, start, end) + " is not valid UTF-8", null);
        }
        return new String(name.array(), 0, name.size(), UTF_8);
    }

    private Member resolve(String name, int position) {
        Member member = byName.containsKey(name) ? byName.get(name) : byAnyCase.get(name);
        if (member == null && !input.allowed().contains(Leniency.UNKNOWN_KEYS)) {
            throw unlessGuessed(new Flaw(
                    position,
                    null,
                    "the key " + Messages.quote(name) + " is no column's name",
                    remedy("declare it", Leniency.UNKNOWN_KEYS, "to drop such keys")
                            + Messages.suggest(name, byName.keySet())));
        }
        return member == null ? Member.unknown(name) : member;
    }

    Flaw refuseNull(Member member, int position) {
        return refuse(member, position, "the value is null", Leniency.NULL_AS_DEFAULT);
    }

    /// Names the first key that the record with this serial number lacks.
    Flaw refuseMissing(long serial, int position) {
        Member missing = declared.stream()
                .filter(member -> member.required > 0 && member.seenIn != serial)
                .findFirst()
                .orElseThrow();
        return refuse(
                missing, position, "the object lacks this key, so the value is null", Leniency.MISSING_AS_DEFAULT);
    }

    private Flaw refuse(Member member, int position, String problem, Leniency leniency) {
        Field field = fields.get(member.column);
        String declare = "declare it as Nullable(" + field.type() + ")";
        return unlessGuessed(new Flaw(
                position,
                member,
                problem + ", which " + field.type() + " cannot be",
                DefaultValues.existFor(field)
                        ? remedy(declare, leniency, "to read zero or the empty string")
                        : declare));
    }

    /// An object that does not fit inferred columns shows a fault of the columns, not of the row.
    private Flaw unlessGuessed(Flaw flaw) {
        return input.inferred() ? flaw.misfit() : flaw;
    }

    private String remedy(String usual, Leniency leniency, String purpose) {
        String option = input.remedies().get(leniency);
        return option == null ? usual : usual + ", or " + purpose + " set " + option;
    }
}
