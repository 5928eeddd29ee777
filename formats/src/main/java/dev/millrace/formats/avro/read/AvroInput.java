package dev.millrace.formats.avro.read;

import dev.millrace.core.error.Messages;
import dev.millrace.core.file.RangedFormat;
import dev.millrace.core.format.InputObjects;
import dev.millrace.core.job.Feed;
import dev.millrace.core.type.DataType;
import dev.millrace.core.type.Field;
import dev.millrace.core.type.Schema;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/// Avro's object container file as an input format. The columns are those that are declared, which each file supplies
/// by name, or else those of the first file, which all others must share.
///
/// @param allText whether undeclared columns are spelled as nullable strings
/// @param stored the columns of the first file; none until this is settled, or if there is no such file
public record AvroInput(@Nullable Schema declared, boolean allText, List<Field> stored) implements RangedFormat {
    public AvroInput(@Nullable Schema declared, boolean allText) {
        this(declared, allText, List.of());
    }

    @Override
    public AvroInput settle(InputObjects objects) {
        objects.refuseEmpty("Avro");
        if (declared != null && objects.objects().stream().allMatch(object -> object.size() == 0)) {
            return this;
        }
        Head head = objects.head();
        try {
            var first = new Container(head, () -> {
                throw new Flaw("an Avro header of more than " + head.length() + " bytes is not supported");
            });
            return new AvroInput(declared, allText, fieldsOf(first.row));
        } catch (Flaw flaw) {
            throw flaw.in(head.object());
        }
    }

    private static List<Field> fieldsOf(AvroType row) {
        return StoredField.allOf(row).stream().map(StoredField::field).toList();
    }

    @Override
    public boolean isText() {
        return false;
    }

    @Override
    public Schema schema(Supplier<Head> head) {
        return declared == null
                ? new Schema(stored.stream()
                        .map(field -> allText ? new Field(field.name(), DataType.STRING, true) : field)
                        .toList())
                : declared;
    }

    @Override
    public Optional<List<String>> storedColumns(InputObjects objects) {
        return Optional.of(stored.stream().map(Field::name).toList());
    }

    @Override
    public Feed open(Schema schema, List<Integer> needed, InputObjects objects, int firstInput) {
        return new AvroFeed(row -> newReader(row, schema, needed), objects, firstInput);
    }

    private RowReader newReader(AvroType row, Schema schema, List<Integer> needed) {
        if (declared == null) {
            Map<String, DataType> first = stored.stream().collect(Collectors.toMap(Field::name, Field::type));
            for (Field field : fieldsOf(row)) {
                if (!field.type().equals(first.get(field.name()))) {
                    throw new Flaw("the first file has no column " + Messages.quote(field.name()) + " of type "
                            + field.type() + "; declare the columns to read");
                }
            }
        }
        return new RowReader(row, schema, needed);
    }
}
