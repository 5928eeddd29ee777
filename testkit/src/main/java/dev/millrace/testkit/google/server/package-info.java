/// The listening socket, and the steps that every request passes on its way to a route.
@NullMarked
package dev.millrace.testkit.google.server;

import org.jspecify.annotations.NullMarked;
