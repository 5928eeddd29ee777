package dev.millrace.formats.clickhouse;

import dev.millrace.core.error.JobException;
import dev.millrace.core.error.UsageException;
import dev.millrace.core.fetch.WholeObject;
import dev.millrace.core.format.ChunkParser;
import dev.millrace.core.format.InputFormat;
import dev.millrace.core.format.InputObjects;
import dev.millrace.core.runtime.JobContext;
import dev.millrace.core.store.ObjectInfo;
import dev.millrace.core.type.Schema;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// Native or RowBinary as an input. Where a file names its columns, they are found by name and converted exactly.
///
/// @param declared null takes the columns of the first file
/// @param skipUnknown whether a file may have columns that the schema lacks
/// @param zones by column, the zone of Native's times whose type names none; UTC for the rest
public record BinaryInput(
        BinaryFormat format, @Nullable Schema declared, boolean skipUnknown, Map<String, ZoneId> zones)
        implements InputFormat {
    public BinaryInput {
        zones = Map.copyOf(zones);
        if (declared == null && format == BinaryFormat.ROW_BINARY) {
            throw new UsageException("RowBinary does not name its columns, so they must be declared");
        }
    }

    @Override
    public InputFormat settle(InputObjects objects) {
        if (declared != null) {
            return this;
        }
        Head head = objects.head();
        return new BinaryInput(format, schemaOf(head.object(), firstColumns(head, objects)), skipUnknown, zones);
    }

    @Override
    public Optional<List<String>> storedColumns(InputObjects objects) {
        return format == BinaryFormat.ROW_BINARY
                ? Optional.empty()
                : Optional.of(firstColumns(objects.head(), objects).stream()
                        .map(WireColumn::name)
                        .toList());
    }

    /// A Native file has named all its columns only at the end of its first block, which may lie far beyond its head.
    private List<WireColumn> firstColumns(Head head, InputObjects objects) {
        List<WireColumn> columns = columns(head.object(), new ByteArrayInputStream(head.bytes()));
        Optional<ObjectInfo> first =
                objects.objects().stream().filter(object -> object.size() > 0).findFirst();
        if (columns.isEmpty() && !head.whole() && first.isPresent()) {
            columns = WholeObject.read(
                    objects.context().get(objects.store()),
                    first.get(),
                    objects.codecs(first.get()),
                    file -> columns(head.object(), file));
        }
        return columns;
    }

    @Override
    public boolean isText() {
        return false;
    }

    @Override
    public Schema schema(Supplier<Head> head) {
        if (declared != null) {
            return declared;
        }
        Head start = head.get();
        return schemaOf(start.object(), columns(start.object(), new ByteArrayInputStream(start.bytes())));
    }

    private List<WireColumn> columns(String object, InputStream file) {
        try {
            return Framer.columns(format == BinaryFormat.NATIVE ? new BlockGrammar(zones) : new RowGrammar(null), file);
        } catch (IOException e) {
            throw JobException.cannot("read " + object, e);
        } catch (JobException e) {
            throw BinaryParser.failure(object, e);
        }
    }

    private static Schema schemaOf(String object, List<WireColumn> columns) {
        if (columns.isEmpty()) {
            throw new JobException("cannot find the columns of " + object
                    + ": it is empty, cut off, or a pipe with a long first block; declare them");
        }
        try {
            return new Schema(columns.stream()
                    .map(column -> column.readableType().field(column.name()))
                    .toList());
        } catch (JobException e) {
            throw BinaryParser.failure(object, e);
        }
    }

    @Override
    public Supplier<ChunkParser> open(Schema schema, JobContext context) {
        return open(schema, IntStream.range(0, schema.size()).boxed().toList(), context);
    }

    @Override
    public Supplier<ChunkParser> open(Schema schema, List<Integer> needed, JobContext context) {
        Grammar grammar = switch (format) {
            case NATIVE -> new BlockGrammar(zones);
            case ROW_BINARY -> new RowGrammar(WireColumn.of(schema, false));
            case TYPED_ROW_BINARY -> new RowGrammar(null);
        };
        var pass = new BinaryParser.Pass(
                grammar, new Framer(grammar), schema, Set.copyOf(needed), skipUnknown, context.meter());
        return () -> new BinaryParser(pass);
    }
}
