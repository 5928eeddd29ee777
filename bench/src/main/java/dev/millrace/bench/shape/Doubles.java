package dev.millrace.bench.shape;

import java.util.List;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;

/// Floating-point numbers: mostly at full precision, some short, some with exponents.
public final class Doubles implements Shape {
    @Override
    public List<Column> columns() {
        return Stream.of("fraction", "normal", "latitude", "longitude", "price", "reading", "latency", "magnitude")
                .map(name -> new Column(name, ColumnType.FLOAT64))
                .toList();
    }

    @Override
    public Rows rows(RandomGenerator random) {
        return cells -> {
            cells.floating(random.nextDouble());
            cells.floating(random.nextGaussian());
            cells.floating(random.nextDouble(-90, 90));
            cells.floating(random.nextDouble(-180, 180));
            cells.floating(random.nextInt(1_000_000) / 1e2);
            cells.floating(random.nextInt(-50_000_000, 50_000_000) / 1e6);
            cells.floating(random.nextExponential() * 250);
            cells.floating(Math.scalb(random.nextDouble(1, 2), random.nextInt(-100, 100)));
        };
    }
}
