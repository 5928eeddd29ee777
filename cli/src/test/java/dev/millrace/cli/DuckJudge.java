package dev.millrace.cli;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;

/// DuckDB through its own driver, as an independent reader of files.
final class DuckJudge {
    private static final Connection CONNECTION = connect();

    private DuckJudge() {}

    private static Connection connect() {
        try {
            Connection connection = DriverManager.getConnection("jdbc:duckdb:;autoinstall_known_extensions=false");
            try (Statement statement = connection.createStatement()) {
                statement.execute("SET TimeZone = 'UTC'");
            }
            return connection;
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }

    /// Returns each row with a bar between its values.
    static List<String> rows(String sql) {
        try (Statement statement = CONNECTION.createStatement();
                ResultSet result = statement.executeQuery(sql)) {
            List<String> rows = new ArrayList<>();
            while (result.next()) {
                var row = new StringJoiner("|");
                for (int column = 1; column <= result.getMetaData().getColumnCount(); column++) {
                    row.add(result.getString(column));
                }
                rows.add(row.toString());
            }
            return rows;
        } catch (SQLException e) {
            throw new IllegalStateException(sql, e);
        }
    }

    static String row(String sql) {
        return String.join("\n", rows(sql));
    }
}
