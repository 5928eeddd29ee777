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
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.SchemaElement;

/// A column at the top of a file's schema.
///
/// @param leaf the index of its chunk in each row group
record StoredColumn(String name, boolean optional, int leaf, Meaning meaning) {
    /// Takes the columns from the schema's tree, which is listed depth first.
    static List<StoredColumn> all(List<SchemaElement> tree) {
        Flaw.require(!tree.isEmpty(), "the schema is empty");
        List<StoredColumn> columns = new ArrayList<>();
        Set<String> names = new HashSet<>();
        int leaves = 0;
        long descendants = 0;
        for (SchemaElement element : tree.subList(1, tree.size())) {
            Flaw.require(element.getNum_children() >= 0, "a group of the schema has a negative size");
            String name = requireNonNull(element.getName());
            if (descendants > 0) {
                descendants--;
            } else if (names.add(name)) {
                boolean optional = element.getRepetition_type() != FieldRepetitionType.REQUIRED;
                columns.add(new StoredColumn(name, optional, leaves, LogicalTypes.meaning(element)));
            } else {
                throw new Flaw("two columns are named " + Messages.quote(name));
            }
            descendants += element.getNum_children();
            leaves += element.getNum_children() == 0 && element.isSetType() ? 1 : 0;
        }
        Flaw.require(
                descendants == 0 && columns.size() == tree.getFirst().getNum_children(), "the schema is not a tree");
        if (columns.isEmpty() || columns.size() > Schema.MAX_COLUMNS) {
            throw Flaw.unsupported("a table of " + columns.size() + " columns");
        }
        return columns;
    }

    /// A column that cannot be read keeps its place, as JSON, so that only a use of it is refused.
    Field field() {
        return new Field(name, meaning instanceof Meaning.Typed known ? known.type() : DataType.JSON, optional);
    }
}
