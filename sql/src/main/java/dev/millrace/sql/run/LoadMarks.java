package dev.millrace.sql.run;

import dev.millrace.core.engine.OneTransaction;
import dev.millrace.sql.table.LocalTable;

/// The marks that resumable loads leave beside a local table's rows, each in the transaction that adds its own.
record LoadMarks(LocalTable table, Scope scope) {
    private static final String NAME = "loads";

    /// Ends the open transaction, having put the job's mark in it.
    void commit() {
        OneTransaction.commit(
                mark -> execute("CREATE TABLE IF NOT EXISTS " + marks() + " (mark VARCHAR); INSERT INTO " + marks()
                        + " VALUES ('" + mark + "'); COMMIT"),
                scope.context());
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
