/// The settings of `SET` and `SETTINGS`.
@NullMarked
package dev.millrace.sql.settings;

import org.jspecify.annotations.NullMarked;
