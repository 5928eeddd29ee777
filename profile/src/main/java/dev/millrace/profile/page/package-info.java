/// The profile as one self-contained web page.
@NullMarked
package dev.millrace.profile.page;

import org.jspecify.annotations.NullMarked;
