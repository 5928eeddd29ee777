/// What a user has said about a load, as plain data.
@NullMarked
package dev.millrace.google.bigquery.settings;

import org.jspecify.annotations.NullMarked;
