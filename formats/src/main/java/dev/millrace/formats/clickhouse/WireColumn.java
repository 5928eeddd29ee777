package dev.millrace.formats.clickhouse;

import dev.millrace.core.error.JobException;
import dev.millrace.core.error.Messages;
import dev.millrace.core.error.UsageException;
import dev.millrace.core.type.DataType;
import dev.millrace.core.type.Field;
import dev.millrace.core.type.Schema;
import dev.millrace.formats.csv.ClickHouseTypeNames;
import java.io.Serializable;
import java.util.List;

/// A named column of a Native block or a RowBinary row.
public record WireColumn(String name, WireType type) implements Serializable {
    /// The columns of a file that holds a schema's.
    ///
    /// @param typed whether the file names its types, without which its reader must know exactly the same
    static List<WireColumn> of(Schema schema, boolean typed) {
        return schema.fields().stream().map(field -> of(field, typed)).toList();
    }

    private static WireColumn of(Field field, boolean typed) {
        String problem = "column " + Messages.quote(field.name()) + ": ";
        Field.Declared declared = field.declared();
        if ((declared != null && declared.composite()) || (!typed && field.type() instanceof DataType.Json)) {
            throw new UsageException(problem + ClickHouseTypeNames.of(field)
                    + " is not supported in Native and RowBinary; convert it to a String");
        }
        boolean ambiguous = field.type() instanceof DataType.Date || field.type() instanceof DataType.Enumeration;
        if (!typed && declared == null && ambiguous) {
            throw new UsageException(problem + "this schema does not fix the width of a Date or an Enum, as RowBinary "
                    + "needs; use RowBinaryWithNamesAndTypes, or a structure in SQL");
        }
        return new WireColumn(field.name(), WireType.of(field));
    }

    static JobException unsupported(String name, String type) {
        return new JobException(
                "the type " + Messages.quote(type) + " of column " + Messages.quote(name) + " is not supported");
    }

    /// Its type, for one who needs its values.
    WireType readableType() {
        if (type.layout() == WireType.Layout.FOREIGN) {
            throw new JobException(unsupported(name, type.name()).getMessage() + "; declare only the other columns");
        }
        return type;
    }
}
