package dev.millrace.testkit.google.load;

import dev.millrace.testkit.google.schema.Layout;
import dev.millrace.testkit.google.schema.TableSchema;

/// Where a load's rows go. The load names the `given` columns of the table's `schema`, and writes to the partition
/// `decorator` unless that is empty.
public record Target(TableSchema given, TableSchema schema, Layout layout, String decorator) {}
