package dev.millrace.sql.run;

import dev.millrace.core.engine.OneTransaction;
import dev.millrace.core.runtime.Cleanup;
import dev.millrace.core.runtime.JobContext;
import dev.millrace.core.runtime.Log;
import dev.millrace.sql.table.LocalTable;

/// The marks that resumable loads leave beside a local table's rows, each in the transaction that adds its own.
record LoadMarks(LocalTable table, Scope scope) {
    private static final String NAME = "loads";

    /// Runs `insert` and leaves the job's mark, both or neither. The table must be attached for writing.
    void insert(Runnable insert) {
        execute("BEGIN");
        try {
            insert.run();
            OneTransaction.commit(
                    mark -> execute("CREATE TABLE IF NOT EXISTS " + marks() + " (mark VARCHAR); INSERT INTO " + marks()
                            + " VALUES ('" + mark + "'); COMMIT"),
                    scope.context());
        } catch (RuntimeException | Error e) {
            try (var uncancelled = new JobContext(scope.context().resources(), Log.NONE)) {
                Cleanup.orWarn(Log.NONE, () -> scope.database().execute("ROLLBACK", uncancelled));
            }
            throw e;
        }
    }

    boolean contains(String mark) {
        scope.attach(table, true);
        try {
            return exists("duckdb_tables() WHERE database_name = '" + table.alias() + "' AND table_name = '" + NAME
                            + "'")
                    && exists(marks() + " WHERE mark = '" + mark + "'");
        } finally {
            scope.detach();
        }
    }

    private boolean exists(String rows) {
        return !scope.database()
                .rows("SELECT true FROM " + rows, scope.context())
                .isEmpty();
    }

    private void execute(String sql) {
        scope.database().execute(sql, scope.context());
    }

    private String marks() {
        return table.alias() + ".main." + NAME;
    }
}
