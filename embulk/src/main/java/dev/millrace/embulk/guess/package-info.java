/// Spells what the inference of `copy` finds in an input as the options of an Embulk config.
@NullMarked
package dev.millrace.embulk.guess;

import org.jspecify.annotations.NullMarked;
