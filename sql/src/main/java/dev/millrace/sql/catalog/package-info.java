/// The tables that have been created, as files under one directory.
@NullMarked
package dev.millrace.sql.catalog;

import org.jspecify.annotations.NullMarked;
