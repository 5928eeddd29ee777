/// How each tool is asked to run a workload. Peers keep their default settings and are given the schema.
@NullMarked
package dev.millrace.bench.contender;

import org.jspecify.annotations.NullMarked;
