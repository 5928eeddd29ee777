/// Cloud Storage's JSON API.
@NullMarked
package dev.millrace.testkit.google.storage;

import org.jspecify.annotations.NullMarked;
