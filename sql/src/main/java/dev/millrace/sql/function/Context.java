package dev.millrace.sql.function;

import static java.util.Objects.requireNonNullElse;

import dev.millrace.core.type.DataType;
import dev.millrace.sql.type.SqlType;
import dev.millrace.sql.type.Types;
import java.time.Instant;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/// What the expressions of one translation share.
public final class Context {
    /// Numbers the routines of this process, so that a database learns each only once.
    private static final Map<List<?>, Integer> ROUTINE_NUMBERS = new HashMap<>();

    private final Library library;
    private final ZoneId zone;
    private final String database;
    private final Symbols symbols;
    private final Instant start;
    private final Map<String, Routine> routines = new LinkedHashMap<>();
    private int names;

    public Context(Library library, ZoneId zone, String database, Symbols symbols, Instant start) {
        this.start = start;
        this.symbols = symbols;
        this.library = library;
        this.zone = zone;
        this.database = database;
    }

    public Library library() {
        return library;
    }

    public Symbols symbols() {
        return symbols;
    }

    public String database() {
        return database;
    }

    /// The one instant that is "now" throughout the query.
    public Instant start() {
        return start;
    }

    /// The zone that a type names, or else the session's.
    public ZoneId zoneOf(SqlType type) {
        return requireNonNullElse(Types.namedZone(type), zone);
    }

    /// How a batch holds a type, with the session's zone where it names none.
    public DataType data(SqlType type) {
        return Types.data(type) instanceof DataType.DateTime time
                ? new DataType.DateTime(time.precision(), zoneOf(type))
                : Types.data(type);
    }

    /// A name that is used nowhere else in the SQL, as for the parameter of a lambda.
    public String newName(String prefix) {
        return prefix + ++names;
    }

    /// Calls Java on scalar arguments, of which there must be at least one.
    ///
    /// @param identity all that the kernels depend on, beside the types
    public Value routine(List<?> identity, SqlType result, Supplier<Routine.Kernel> kernels, List<Value> arguments) {
        List<DataType> parameters =
                arguments.stream().map(argument -> data(argument.type())).toList();
        String name = Routine.PREFIX + number(List.of(identity, parameters, data(result), zone));
        routines.putIfAbsent(name, new Routine(name, parameters, data(result), kernels));
        return Value.of(result, name + "(" + Sql.list(arguments) + ")");
    }

    private static synchronized int number(List<?> identity) {
        return ROUTINE_NUMBERS.computeIfAbsent(identity, _ -> ROUTINE_NUMBERS.size());
    }

    /// Those that the SQL so far calls.
    public List<Routine> routines() {
        return List.copyOf(routines.values());
    }
}
