/// Typed access to a YAML file, with errors that give file, line and key and never a secret.
@NullMarked
package dev.millrace.embulk.config;

import org.jspecify.annotations.NullMarked;
