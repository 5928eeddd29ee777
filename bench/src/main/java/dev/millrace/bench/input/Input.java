package dev.millrace.bench.input;

import dev.millrace.bench.shape.Doubles;
import dev.millrace.bench.shape.Dummy;
import dev.millrace.bench.shape.Lineorder;
import dev.millrace.bench.shape.Mixed;
import dev.millrace.bench.shape.Prose;
import dev.millrace.bench.shape.Shape;
import dev.millrace.bench.shape.Timestamps;
import java.util.List;
import java.util.Locale;
import java.util.stream.LongStream;

/// A table and the way it is stored.
@SuppressWarnings("ImmutableEnumChecker") // Shapes hold no state.
public enum Input {
    LINEORDER(new Lineorder(), 20_000_000, 1, Dialect.PLAIN),
    /// Seven seconds on one connection of the slow link.
    MEDIUM(new Lineorder(), 3_000_000, 1, Dialect.PLAIN),
    /// 10 MB at any scale.
    SMALL(new Lineorder(), 88_000, 1, Dialect.PLAIN),
    DUMMY(new Dummy(), 4_000_000, 1, Dialect.EMBULK_GZIP),
    DOUBLES(new Doubles(), 3_700_000, 1, Dialect.PLAIN),
    TIMESTAMPS(new Timestamps(), 3_400_000, 1, Dialect.PLAIN),
    NULLS(new Mixed(40, 90), 6_500_000, 1, Dialect.PLAIN),
    TEXT(new Prose(), 230_000, 1, Dialect.PLAIN),
    WIDE(new Mixed(200, 0), 250_000, 1, Dialect.PLAIN),
    OBJECTS(new Lineorder(), 430, 10_000, Dialect.PLAIN),
    /// As many bytes as lineorder's CSV.
    NDJSON(new Lineorder(), 6_000_000, 1, Dialect.PLAIN, Format.NDJSON),
    PARQUET(new Lineorder(), 20_000_000, 1, Dialect.PLAIN, Format.PARQUET);

    private final Shape shape;
    private final long rowsPerFile;
    private final int files;
    private final Dialect dialect;
    private final Format format;

    Input(Shape shape, long rowsPerFile, int files, Dialect dialect) {
        this(shape, rowsPerFile, files, dialect, Format.CSV);
    }

    Input(Shape shape, long rowsPerFile, int files, Dialect dialect, Format format) {
        this.format = format;
        this.shape = shape;
        this.rowsPerFile = rowsPerFile;
        this.files = files;
        this.dialect = dialect;
    }

    public Shape shape() {
        return shape;
    }

    public Dialect dialect() {
        return dialect;
    }

    public Format format() {
        return format;
    }

    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }

    /// The relative name of the file, or a glob if there are many.
    public String pattern() {
        return fileName("*");
    }

    /// Scaling changes the number of files where there are many, and otherwise the length of the one.
    List<String> fileNames(double scale) {
        return LongStream.range(0, files == 1 ? 1 : scaled(files, scale))
                .mapToObj(index -> fileName("%06d".formatted(index)))
                .toList();
    }

    long rowsPerFile(double scale) {
        return files > 1 || this == SMALL ? rowsPerFile : scaled(rowsPerFile, scale);
    }

    private String fileName(String part) {
        return label()
                + (files == 1 ? "" : "/" + part)
                + (format == Format.CSV ? dialect.extension() : "." + format.label());
    }

    private static long scaled(long count, double scale) {
        return Math.max(1, Math.round(count * scale));
    }
}
