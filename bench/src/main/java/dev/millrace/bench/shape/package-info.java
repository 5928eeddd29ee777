/// Seeded generators of tables. They share no code with millrace, so its mistakes cannot hide in the expected answers.
@NullMarked
package dev.millrace.bench.shape;

import org.jspecify.annotations.NullMarked;
