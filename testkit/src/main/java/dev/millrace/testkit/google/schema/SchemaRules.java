package dev.millrace.testkit.google.schema;

import dev.millrace.testkit.google.http.ApiException;
import dev.millrace.testkit.google.schema.Field.Mode;
import java.util.ArrayList;
import java.util.Optional;
import java.util.function.BiConsumer;

/// How a schema may meet the one that a table has. Each method answers `invalid` to what is not allowed.
public final class SchemaRules {
    /// What a load may do. To `tighten` is to call a nullable column required, which only a file's own schema may.
    public record Leave(boolean add, boolean relax, boolean tighten) {}

    private SchemaRules() {}

    /// The table's schema after a load that keeps it. Columns are matched by name, and nullable ones may be left out.
    public static TableSchema afterLoad(TableSchema table, TableSchema given, Leave leave) {
        var merged = new ArrayList<Field>();
        for (Field old : table.fields()) {
            Optional<Field> match = given.find(old.name());
            if (match.isEmpty() && old.mode() == Mode.REQUIRED) {
                throw mismatch("Field " + old.name() + " is missing in new schema");
            }
            merged.add(match.map(field -> merge(old, field, leave)).orElse(old));
        }
        for (Field field : given.fields()) {
            if (table.indexOf(field.name()) < 0) {
                if (!leave.add || field.mode() == Mode.REQUIRED) {
                    throw mismatch("Cannot add fields (field: " + field.name() + ")");
                }
                merged.add(field);
            }
        }
        return new TableSchema(merged);
    }

    private static Field merge(Field old, Field given, Leave leave) {
        checkType(old, given);
        if (!given.bounds().equals(Field.Bounds.NONE) && !given.bounds().equals(old.bounds())) {
            throw mismatch("Field " + old.name() + " has changed the parameters of its type");
        }
        boolean tightened = leave.tighten && relaxes(given, old);
        if (!tightened) {
            checkMode(old, given, leave.relax);
        }
        return old.with(tightened ? old.mode() : given.mode(), afterLoad(old.fields(), given.fields(), leave));
    }

    /// A patch may relax columns and add nullable ones at the end.
    public static void checkPatch(TableSchema table, TableSchema given) {
        checkInOrder(table, given, true, SchemaRules::checkPatch);
        for (Field added :
                given.fields().subList(table.fields().size(), given.fields().size())) {
            if (added.mode() == Mode.REQUIRED && !table.isEmpty()) {
                throw mismatch("Cannot add required fields to an existing schema. (field: " + added.name() + ")");
            }
        }
    }

    /// A copy needs the same columns in the same order. Where `relaxed`, a required one may go into a nullable one.
    public static void checkCopy(TableSchema source, TableSchema destination, boolean relaxed) {
        checkInOrder(source, destination, relaxed, (from, to) -> checkCopy(from, to, relaxed));
        if (destination.fields().size() > source.fields().size()) {
            throw mismatch("Field " + destination.fields().getLast().name() + " is missing in the source");
        }
    }

    private static void checkInOrder(
            TableSchema from, TableSchema to, boolean relax, BiConsumer<TableSchema, TableSchema> checkNested) {
        for (int i = 0; i < from.fields().size(); i++) {
            Field old = from.fields().get(i);
            if (i >= to.fields().size() || !to.fields().get(i).name().equals(old.name())) {
                throw mismatch("Field " + old.name() + " is missing in new schema, or has moved");
            }
            Field field = to.fields().get(i);
            checkType(old, field);
            if (!old.bounds().equals(field.bounds())) {
                throw mismatch("Field " + old.name() + " has changed the parameters of its type");
            }
            checkMode(old, field, relax);
            checkNested.accept(old.fields(), field.fields());
        }
    }

    private static void checkType(Field old, Field field) {
        if (old.type() != field.type()) {
            throw mismatch("Field " + old.name() + " has changed type from " + old.type() + " to " + field.type());
        }
    }

    private static void checkMode(Field old, Field field, boolean relax) {
        if (old.mode() != field.mode() && !(relax && relaxes(old, field))) {
            throw mismatch("Field " + old.name() + " has changed mode from " + old.mode() + " to " + field.mode());
        }
    }

    private static boolean relaxes(Field from, Field to) {
        return from.mode() == Mode.REQUIRED && to.mode() == Mode.NULLABLE;
    }

    private static ApiException mismatch(String detail) {
        return ApiException.invalid("Provided Schema does not match Table. " + detail);
    }
}
