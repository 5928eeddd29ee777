/// Requests, responses and routes, with the conventions that Google's JSON APIs share.
@NullMarked
package dev.millrace.testkit.google.http;

import org.jspecify.annotations.NullMarked;
