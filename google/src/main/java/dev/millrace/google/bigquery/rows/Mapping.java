package dev.millrace.google.bigquery.rows;

import dev.millrace.google.bigquery.schema.TableColumn;
import java.io.Serializable;

/// One column of the input, and the table's column that it fills.
///
/// @param source the index in the input's schema
public record Mapping(int source, TableColumn target, Conversion conversion) implements Serializable {}
