package dev.millrace.sql.duck;

import dev.millrace.core.type.DataType;
import java.util.EnumMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// A table function in Java, whose one argument is a number from [Handles].
final class TableFunction {
    private final String name;
    private final boolean projects;
    private final Map<Api, Long> callbacks = new EnumMap<>(Api.class);

    /// @param projects whether it fills only the columns that a query asks for
    /// @param initLane starts one task's share of a pass
    TableFunction(
            String name,
            boolean projects,
            Callback.Body bind,
            Callback.Body init,
            Callback.@Nullable Body initLane,
            Callback.Body fill) {
        this.name = name;
        this.projects = projects;
        callbacks.put(Api.TABLE_FUNCTION_SET_BIND, new Callback(Api.BIND_SET_ERROR, bind).link());
        callbacks.put(Api.TABLE_FUNCTION_SET_INIT, new Callback(Api.INIT_SET_ERROR, init).link());
        callbacks.put(Api.TABLE_FUNCTION_SET_FUNCTION, new Callback(Api.FUNCTION_SET_ERROR, fill).link());
        if (initLane != null) {
            callbacks.put(Api.TABLE_FUNCTION_SET_LOCAL_INIT, new Callback(Api.INIT_SET_ERROR, initLane).link());
        }
    }

    void register(long connection) {
        long function = Api.CREATE_TABLE_FUNCTION.call();
        try (var scratch = new Scratch()) {
            Api.TABLE_FUNCTION_SET_NAME.call(function, scratch.text(name));
            DuckTypes.lend(DataType.INT64, type -> Api.TABLE_FUNCTION_ADD_PARAMETER.call(function, type));
            Api.TABLE_FUNCTION_SUPPORTS_PROJECTION_PUSHDOWN.call(function, projects ? 1 : 0);
            callbacks.forEach((setter, callback) -> setter.call(function, callback));
            Api.require(Api.REGISTER_TABLE_FUNCTION.call(connection, function), "register " + name);
        } finally {
            Api.DESTROY_TABLE_FUNCTION.release(function);
        }
    }

    /// The argument of the call that is being bound.
    static long argument(long info) {
        long argument = Api.BIND_GET_PARAMETER.call(info, 0);
        long handle = Api.GET_INT64.call(argument);
        Api.DESTROY_VALUE.release(argument);
        return handle;
    }

    static void addColumn(long info, String name, DataType type) {
        try (var scratch = new Scratch()) {
            DuckTypes.lend(type, logical -> Api.BIND_ADD_RESULT_COLUMN.call(info, scratch.text(name), logical));
        }
    }
}
