/// The options that Embulk's plugins for Google's services share.
@NullMarked
package dev.millrace.embulk.google;

import org.jspecify.annotations.NullMarked;
