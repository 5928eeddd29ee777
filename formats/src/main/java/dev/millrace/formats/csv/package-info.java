/// The dialects of delimited text: CSV, TSV and their kin.
@NullMarked
package dev.millrace.formats.csv;

import org.jspecify.annotations.NullMarked;
