/// Credentials, access tokens and permissions.
@NullMarked
package dev.millrace.testkit.google.auth;

import org.jspecify.annotations.NullMarked;
