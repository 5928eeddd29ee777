package dev.millrace.formats.parquet.read;

import static java.util.Objects.requireNonNull;

import dev.millrace.formats.json.write.JsonValues;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.SchemaElement;

/// Finds the [Shape] of a nested column in the schema, by the format's rules for the lists and maps of older writers
/// too.
final class Nesting {
    private static final int MAX_DEPTH = 200;

    private final List<SchemaElement> tree;
    private final Function<SchemaElement, Meaning> meanings;
    private final List<Leaf> leaves = new ArrayList<>();
    private final List<String> path = new ArrayList<>();
    private int next;

    private Nesting(List<SchemaElement> tree, Function<SchemaElement, Meaning> meanings) {
        this.tree = tree;
        this.meanings = meanings;
    }

    /// @param tree the column's element and all below it, depth first
    /// @param meanings gives those of the leaves
    static Meaning of(List<SchemaElement> tree, Function<SchemaElement, Meaning> meanings) {
        var nesting = new Nesting(tree, meanings);
        try {
            Shape shape = nesting.field(0, 0);
            return new Meaning.Nested(shape, List.copyOf(nesting.leaves));
        } catch (Flaw feature) {
            return new Meaning.Refused(requireNonNull(feature.getMessage()));
        }
    }

    /// Takes the next element, below fields that come to these levels. One that is repeated is a list by itself.
    private Shape field(int definition, int repetition) {
        FieldRepetitionType kind = tree.get(next).getRepetition_type();
        if (kind == FieldRepetitionType.REPEATED) {
            return items(Shape.Kind.LIST, definition, repetition, List.of(value(definition + 1, repetition + 1)));
        }
        return value(kind == FieldRepetitionType.OPTIONAL ? definition + 1 : definition, repetition);
    }

    /// Takes the next element, which the levels count already.
    private Shape value(int definition, int repetition) {
        SchemaElement element = enter();
        String annotation = annotation(element);
        Shape shape;
        if (element.getNum_children() == 0) {
            shape = leaf(element, definition, repetition);
        } else if (annotation.isEmpty()) {
            shape = struct(element, definition, repetition);
        } else if (element.getNum_children() > 1
                || tree.get(next).getRepetition_type() != FieldRepetitionType.REPEATED) {
            throw new Flaw("the type " + annotation + (annotation.equals("VARIANT") ? "" : " in this form"));
        } else {
            shape = switch (annotation) {
                case "LIST" -> list(element, definition, repetition);
                case "MAP", "MAP_KEY_VALUE" -> map(definition, repetition);
                default -> throw new Flaw("the type " + annotation);
            };
        }
        path.removeLast();
        return shape;
    }

    private SchemaElement enter() {
        if (path.size() == MAX_DEPTH) {
            throw new Flaw("nesting of over " + MAX_DEPTH + " levels");
        }
        path.add(requireNonNull(tree.get(next).getName()));
        return tree.get(next++);
    }

    private static String annotation(SchemaElement group) {
        LogicalType logical = group.getLogicalType();
        if (logical == null) {
            return Objects.toString(group.getConverted_type(), "");
        }
        return logical.isSet() ? logical.getSetField().name() : "of an unknown name";
    }

    private Shape leaf(SchemaElement element, int definition, int repetition) {
        Meaning meaning = meanings.apply(element);
        if (meaning instanceof Meaning.Refused(String feature)) {
            throw new Flaw(feature);
        }
        leaves.add(new Leaf(List.copyOf(path), definition, repetition, (Meaning.Typed) meaning));
        return new Shape(Shape.Kind.VALUE, definition, 0, leaves.size() - 1, leaves.size(), List.of(), List.of());
    }

    private Shape struct(SchemaElement group, int definition, int repetition) {
        int firstLeaf = leaves.size();
        List<Shape> fields = new ArrayList<>();
        List<byte[]> keys = new ArrayList<>();
        for (int i = 0; i < group.getNum_children(); i++) {
            keys.add(JsonValues.key(requireNonNull(tree.get(next).getName())));
            fields.add(field(definition, repetition));
        }
        return new Shape(Shape.Kind.STRUCT, definition, 0, firstLeaf, leaves.size(), fields, keys);
    }

    /// The repeated field wraps the item, except that older writers made it the item itself.
    private Shape list(SchemaElement list, int definition, int repetition) {
        SchemaElement repeated = tree.get(next);
        boolean wraps = repeated.getNum_children() == 1
                && tree.get(next + 1).getRepetition_type() != FieldRepetitionType.REPEATED
                && !List.of("array", list.getName() + "_tuple").contains(repeated.getName());
        return wraps
                ? items(Shape.Kind.LIST, definition, repetition, entry(definition, repetition))
                : field(definition, repetition);
    }

    /// A map without values is the list of its keys.
    private Shape map(int definition, int repetition) {
        Shape.Kind kind = switch (tree.get(next).getNum_children()) {
            case 1 -> Shape.Kind.LIST;
            case 2 -> Shape.Kind.MAP;
            default -> throw new Flaw("the type MAP in this form");
        };
        return items(kind, definition, repetition, entry(definition, repetition));
    }

    /// Takes a repeated group, and returns its fields.
    private List<Shape> entry(int definition, int repetition) {
        List<Shape> fields = new ArrayList<>();
        for (int left = enter().getNum_children(); left > 0; left--) {
            fields.add(field(definition + 1, repetition + 1));
        }
        path.removeLast();
        return fields;
    }

    private Shape items(Shape.Kind kind, int definition, int repetition, List<Shape> parts) {
        return new Shape(
                kind, definition, repetition + 1, parts.getFirst().firstLeaf(), leaves.size(), parts, List.of());
    }
}
