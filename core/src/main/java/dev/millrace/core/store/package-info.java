/// The contract of every place that holds objects, and how objects are named and chosen.
@NullMarked
package dev.millrace.core.store;

import org.jspecify.annotations.NullMarked;
