/// What each kind of plugin takes and gives. A plugin reads its options once, and leaves only plain data behind.
@NullMarked
package dev.millrace.embulk.plugin;

import org.jspecify.annotations.NullMarked;
