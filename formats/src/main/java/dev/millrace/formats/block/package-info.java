/// Compresses and restores whole blocks in memory, for the formats that are made of them.
@NullMarked
package dev.millrace.formats.block;

import org.jspecify.annotations.NullMarked;
