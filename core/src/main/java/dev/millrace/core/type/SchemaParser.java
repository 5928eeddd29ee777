package dev.millrace.core.type;

import dev.millrace.core.error.Messages;
import dev.millrace.core.error.UsageException;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Supplier;

/// Reads a list of columns in ClickHouse's notation. Type names may come in any letter case.
final class SchemaParser {
    private static final int MAX_NESTING = 8;
    private static final List<String> TYPE_NAMES = List.of(
            ("Bool Int8 Int16 Int32 Int64 UInt8 UInt16 UInt32 UInt64 Float32 Float64 Decimal Decimal32 Decimal64 "
                            + "Decimal128 String FixedString Binary Enum Enum8 Enum16 Date Date32 DateTime "
                            + "DateTime64 Time Time64 UUID JSON Nullable LowCardinality")
                    .split(" "));

    private final String text;
    private int position;

    SchemaParser(String text) {
        this.text = text;
    }

    Schema schema() {
        List<Field> fields = new ArrayList<>();
        do {
            String name = peek() == '`' || peek() == '"' ? quoted(peek()) : word("a column name");
            fields.add(field(name, 0));
        } while (accept(','));
        if (peek() != 0) {
            throw expected("',' or the end");
        }
        return new Schema(fields);
    }

    private Field field(String name, int depth) {
        String typeName = word("a type for " + Messages.quote(name));
        boolean nullable = typeName.equalsIgnoreCase("Nullable");
        if (!nullable && !typeName.equalsIgnoreCase("LowCardinality")) {
            return new Field(name, type(typeName), false);
        }
        if (depth == MAX_NESTING) {
            throw expected("a plain type");
        }
        Field inner = inParentheses(() -> field(name, depth + 1));
        return new Field(name, inner.type(), nullable || inner.nullable());
    }

    private DataType type(String name) {
        String lower = name.toLowerCase(Locale.ROOT);
        return switch (lower) {
            case "bool", "boolean" -> DataType.BOOL;
            case "int8", "int16", "int32", "int64" -> new DataType.Int(suffix(lower, "int"), true);
            case "uint8", "uint16", "uint32", "uint64" -> new DataType.Int(suffix(lower, "uint"), false);
            case "float32", "float64" -> new DataType.Floating(suffix(lower, "float"));
            case "decimal" -> inParentheses(() -> new DataType.Decimal(number(), accept(',') ? number() : 0));
            case "decimal32" -> new DataType.Decimal(9, inParentheses(this::number));
            case "decimal64" -> new DataType.Decimal(18, inParentheses(this::number));
            case "decimal128" -> new DataType.Decimal(38, inParentheses(this::number));
            case "string" -> DataType.STRING;
            case "fixedstring" -> new DataType.FixedText(inParentheses(this::number));
            case "binary" -> DataType.BINARY;
            case "enum", "enum8", "enum16" -> inParentheses(this::enumeration);
            case "date", "date32" -> DataType.DATE;
            case "datetime" -> new DataType.DateTime(0, peek() == '(' ? inParentheses(this::zone) : ZoneOffset.UTC);
            case "datetime64" ->
                peek() == '('
                        ? inParentheses(() -> new DataType.DateTime(number(), accept(',') ? zone() : ZoneOffset.UTC))
                        : new DataType.DateTime(3, ZoneOffset.UTC);
            case "time" -> new DataType.Time(0);
            case "time64" -> new DataType.Time(peek() == '(' ? inParentheses(this::number) : 3);
            case "uuid" -> DataType.UUID;
            case "json" -> DataType.JSON;
            default -> {
                String suggestion = Messages.suggest(name, TYPE_NAMES);
                throw new UsageException("unknown type " + Messages.quote(name) + " in the schema"
                        + (suggestion.isEmpty() ? "; the types are " + String.join(", ", TYPE_NAMES) : suggestion));
            }
        };
    }

    private static int suffix(String name, String stem) {
        return Integer.parseInt(name.substring(stem.length()));
    }

    private DataType enumeration() {
        Map<String, Integer> members = new LinkedHashMap<>();
        int value = 0;
        do {
            String name = quoted('\'');
            value = accept('=') ? number() : value + 1;
            if (members.put(name, value) != null) {
                throw new UsageException("an Enum lists " + Messages.quote(name) + " twice");
            }
        } while (accept(','));
        return new DataType.Enumeration(members);
    }

    private ZoneId zone() {
        String name = quoted('\'');
        try {
            return name.equals("UTC") ? ZoneOffset.UTC : ZoneId.of(name);
        } catch (DateTimeException e) {
            throw new UsageException("unknown time zone " + Messages.quote(name) + " in the schema", e);
        }
    }

    private <T> T inParentheses(Supplier<T> content) {
        require('(');
        T value = content.get();
        require(')');
        return value;
    }

    private int number() {
        int sign = accept('-') ? -1 : 1;
        int start = position;
        try {
            return sign * Integer.parseInt(word("a number"));
        } catch (NumberFormatException _) {
            position = start;
            throw expected("a number");
        }
    }

    private String word(String what) {
        peek();
        int start = position;
        while (position < text.length() && Character.isJavaIdentifierPart(text.codePointAt(position))) {
            position = text.offsetByCodePoints(position, 1);
        }
        if (position == start) {
            throw expected(what);
        }
        return text.substring(start, position);
    }

    /// Inside quotes, a backslash or a doubled quote makes the next character literal.
    private String quoted(char quote) {
        require(quote);
        var value = new StringBuilder();
        while (position < text.length()) {
            char c = text.charAt(position++);
            boolean more = position < text.length();
            if (more && (c == '\\' || (c == quote && text.charAt(position) == quote))) {
                value.append(text.charAt(position++));
            } else if (c == quote) {
                return value.toString();
            } else {
                value.append(c);
            }
        }
        throw expected("a closing " + quote);
    }

    /// Skips white space and returns the next character, or 0 at the end.
    private char peek() {
        while (position < text.length() && Character.isWhitespace(text.charAt(position))) {
            position++;
        }
        return position < text.length() ? text.charAt(position) : 0;
    }

    private boolean accept(char c) {
        boolean found = peek() == c;
        position += found ? 1 : 0;
        return found;
    }

    private void require(char c) {
        if (!accept(c)) {
            throw expected(Messages.quote(String.valueOf(c)));
        }
    }

    private UsageException expected(String what) {
        String found = peek() == 0 ? "the end" : Messages.quote(text.substring(position));
        return new UsageException("bad schema: expected " + what + " but found " + found);
    }
}
