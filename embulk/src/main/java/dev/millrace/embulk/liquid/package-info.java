/// Renders a `.yml.liquid` config with the liqp library. No other config loads any of this.
@NullMarked
package dev.millrace.embulk.liquid;

import org.jspecify.annotations.NullMarked;
