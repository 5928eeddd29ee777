package dev.millrace.clickhouse;

import dev.millrace.core.error.UsageException;
import dev.millrace.core.format.FileType;
import dev.millrace.core.job.Sink;
import dev.millrace.core.job.Source;
import dev.millrace.core.type.Schema;
import dev.millrace.core.warehouse.WarehouseProvider;
import org.jspecify.annotations.Nullable;

/// Registers `clickhouse://host:port/database/table`.
public final class ClickHouseProvider implements WarehouseProvider {
    @Override
    public String scheme() {
        return "clickhouse";
    }

    @Override
    public Sink sink(String path, Options options) {
        if (options.staging() != null || !options.type().equals(FileType.UNKNOWN)) {
            throw new UsageException("rows go straight to ClickHouse, so neither a format nor a staging place applies");
        }
        Address address = Address.parse(path, System.getenv());
        return new ClickHouseSink(address.endpoint(), address.table(), options.mode(), address.orderBy());
    }

    @Override
    public Source source(String path, @Nullable Schema declared) {
        Address address = Address.parse(path, System.getenv());
        if (!address.orderBy().isEmpty()) {
            throw new UsageException("order_by is for a table that a load makes; to sort rows, use ORDER BY in SQL");
        }
        return new ClickHouseSource(address.endpoint(), address.table(), declared);
    }
}
