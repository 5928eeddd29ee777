package dev.millrace.formats.parquet.read;

import static java.util.Objects.requireNonNull;

import dev.millrace.core.error.Messages;
import dev.millrace.core.type.DataType;
import dev.millrace.core.type.Field;
import dev.millrace.core.type.Schema;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.SchemaElement;

/// A column at the top of a file's schema.
///
/// @param chunk the index of its first chunk in each row group
record StoredColumn(String name, boolean optional, int chunk, Meaning meaning) {
    /// Takes the columns from the schema's tree, which is listed depth first.
    ///
    /// @param meanings gives those of the leaves
    static List<StoredColumn> all(List<SchemaElement> tree, Function<SchemaElement, Meaning> meanings) {
        Flaw.require(!tree.isEmpty(), "the schema is empty");
        List<StoredColumn> columns = new ArrayList<>();
        Set<String> names = new HashSet<>();
        int chunks = 0;
        for (int next = 1; next < tree.size(); ) {
            List<SchemaElement> own = tree.subList(next, endOfColumn(tree, next));
            columns.add(of(own, chunks, meanings));
            if (!names.add(columns.getLast().name)) {
                throw new Flaw("two columns are named " + Messages.quote(columns.getLast().name));
            }
            for (SchemaElement element : own) {
                chunks += element.getNum_children() == 0 && element.isSetType() ? 1 : 0;
            }
            next += own.size();
        }
        Flaw.require(columns.size() == tree.getFirst().getNum_children(), "the schema is not a tree");
        if (columns.isEmpty() || columns.size() > Schema.MAX_COLUMNS) {
            throw Flaw.unsupported("a table of " + columns.size() + " columns");
        }
        return columns;
    }

    private static int endOfColumn(List<SchemaElement> tree, int start) {
        int next = start;
        for (long left = 1; left > 0; left += tree.get(next++).getNum_children() - 1L) {
            Flaw.require(next < tree.size() && tree.get(next).getNum_children() >= 0, "the schema is not a tree");
        }
        return next;
    }

    private static StoredColumn of(List<SchemaElement> tree, int chunk, Function<SchemaElement, Meaning> meanings) {
        SchemaElement top = tree.getFirst();
        boolean flat = tree.size() == 1 && top.getRepetition_type() != FieldRepetitionType.REPEATED;
        return new StoredColumn(
                requireNonNull(top.getName()),
                top.getRepetition_type() == FieldRepetitionType.OPTIONAL,
                chunk,
                flat ? meanings.apply(top) : Nesting.of(tree, meanings));
    }

    /// A nested column is JSON. So is one that cannot be read, which keeps its place so that only a use is refused.
    Field field() {
        return new Field(name, meaning instanceof Meaning.Typed known ? known.type() : DataType.JSON, optional);
    }
}
