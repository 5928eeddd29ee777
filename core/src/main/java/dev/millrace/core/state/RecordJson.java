package dev.millrace.core.state;

import static java.util.Objects.requireNonNull;

import dev.millrace.core.error.JobException;
import java.io.ByteArrayOutputStream;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.json.JsonFactory;

/// Writes the records that [Saved] allows as JSON, and reads them back. Jackson's own data binding takes longer to
/// start than all the checkpoints of a small job.
final class RecordJson {
    /// Names the member of a sealed interface.
    private static final String KIND = "kind";

    private static final JsonFactory JSON = JsonFactory.builder()
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxStringLength(Integer.MAX_VALUE)
                    .build())
            .build();

    private RecordJson() {}

    static byte[] write(Saved value) {
        var bytes = new ByteArrayOutputStream();
        try (JsonGenerator json = JSON.createGenerator(ObjectWriteContext.empty(), bytes)) {
            write(value, json);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
        return bytes.toByteArray();
    }

    private static void write(@Nullable Object value, JsonGenerator json) throws ReflectiveOperationException {
        switch (value) {
            case null -> json.writeNull();
            case Saved saved -> write(saved.content(), json);
            case String text -> json.writeString(text);
            case Boolean truth -> json.writeBoolean(truth);
            case Integer number -> json.writeNumber(number);
            case Long number -> json.writeNumber(number);
            case Instant time -> json.writeString(time.toString());
            case byte[] bytes -> json.writeBinary(bytes);
            case List<?> items -> {
                json.writeStartArray();
                for (Object item : items) {
                    write(item, json);
                }
                json.writeEndArray();
            }
            case Record fields -> write(members(fields), json);
            case Map<?, ?> members -> {
                json.writeStartObject();
                for (Map.Entry<?, ?> member : members.entrySet()) {
                    write(member.getValue(), json.writeName((String) member.getKey()));
                }
                json.writeEndObject();
            }
            default -> throw new IllegalArgumentException("a state cannot hold a " + value.getClass());
        }
    }

    private static Map<String, @Nullable Object> members(Record fields) throws ReflectiveOperationException {
        Map<String, @Nullable Object> members = new LinkedHashMap<>();
        if (Stream.of(fields.getClass().getInterfaces()).anyMatch(Class::isSealed)) {
            members.put(KIND, fields.getClass().getSimpleName());
        }
        for (RecordComponent component : fields.getClass().getRecordComponents()) {
            Method accessor = component.getAccessor();
            accessor.setAccessible(true);
            members.put(component.getName(), accessor.invoke(fields));
        }
        return members;
    }

    static Saved read(byte[] bytes) {
        try (JsonParser json = JSON.createParser(ObjectReadContext.empty(), bytes)) {
            json.nextToken();
            return new Saved(requireNonNull(tree(json)));
        } catch (JacksonException e) {
            throw unreadable(e);
        }
    }

    private static @Nullable Object tree(JsonParser json) {
        return switch (json.currentToken()) {
            case START_OBJECT -> {
                Map<String, @Nullable Object> members = new LinkedHashMap<>();
                for (String name = json.nextName(); name != null; name = json.nextName()) {
                    json.nextToken();
                    members.put(name, tree(json));
                }
                yield members;
            }
            case START_ARRAY -> {
                List<@Nullable Object> items = new ArrayList<>();
                while (json.nextToken() != JsonToken.END_ARRAY) {
                    items.add(tree(json));
                }
                yield items;
            }
            case VALUE_NULL -> null;
            case VALUE_TRUE, VALUE_FALSE -> json.getBooleanValue();
            case VALUE_NUMBER_INT -> json.getLongValue();
            default -> json.getString();
        };
    }

    static <T> T bind(Object tree, Class<T> type) {
        try {
            return type.cast(requireNonNull(value(tree, type)));
        } catch (ReflectiveOperationException | RuntimeException e) {
            throw unreadable(e);
        }
    }

    private static @Nullable Object value(@Nullable Object tree, Type type) throws ReflectiveOperationException {
        return switch (tree) {
            case null ->
                type == boolean.class ? false : type == int.class || type == long.class ? value(0L, type) : null;
            case Long number when type == int.class || type == Integer.class -> Math.toIntExact(number);
            case String text when type == Instant.class -> Instant.parse(text);
            case String text when type == byte[].class -> Base64.getDecoder().decode(text);
            case List<?> items -> {
                List<@Nullable Object> values = new ArrayList<>();
                for (Object item : items) {
                    values.add(value(item, ((ParameterizedType) type).getActualTypeArguments()[0]));
                }
                yield Collections.unmodifiableList(values);
            }
            case Map<?, ?> members -> type == Saved.class ? new Saved(members) : record(members, (Class<?>) type);
            default -> tree;
        };
    }

    private static Object record(Map<?, ?> members, Class<?> declared) throws ReflectiveOperationException {
        Class<?> type = declared.isSealed()
                ? Stream.of(declared.getPermittedSubclasses())
                        .filter(member -> member.getSimpleName().equals(members.get(KIND)))
                        .findFirst()
                        .orElseThrow()
                : declared;
        RecordComponent[] components = type.getRecordComponents();
        @Nullable Object[] values = new Object[components.length];
        for (int i = 0; i < values.length; i++) {
            values[i] = value(members.get(components[i].getName()), components[i].getGenericType());
        }
        Constructor<?> constructor = type.getDeclaredConstructor(
                Stream.of(components).map(RecordComponent::getType).toArray(Class<?>[]::new));
        constructor.setAccessible(true);
        return constructor.newInstance(values);
    }

    private static JobException unreadable(Exception cause) {
        return new JobException("the resume state holds an entry that this release cannot read", cause);
    }
}
