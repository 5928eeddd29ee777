package dev.millrace.sql.duck;

import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static java.util.Objects.requireNonNull;

import dev.millrace.core.error.JobException;
import dev.millrace.core.runtime.Futures;
import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;
import java.lang.invoke.MethodHandle;
import java.nio.file.Path;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/// The functions of DuckDB's C API, each named as there without `duckdb_`.
///
/// Linking a signature takes milliseconds, so all share one: four words in, one out. On the 64-bit platforms that
/// DuckDB is built for these travel in registers, where a function ignores those that it does not declare. A result
/// narrower than a word has undefined upper bits, so cast it.
@SuppressWarnings({"restricted", "ImmutableEnumChecker"}) // An address never changes once it is found.
enum Api {
    BIND_ADD_RESULT_COLUMN,
    BIND_GET_PARAMETER,
    BIND_SET_BIND_DATA,
    BIND_SET_CARDINALITY,
    BIND_SET_ERROR,
    CLOSE,
    COLUMN_COUNT,
    COLUMN_LOGICAL_TYPE,
    CONNECT,
    CREATE_CONFIG,
    CREATE_DECIMAL_TYPE,
    CREATE_LOGICAL_TYPE,
    CREATE_SCALAR_FUNCTION,
    CREATE_TABLE_FUNCTION,
    CREATE_TASK_STATE,
    DATA_CHUNK_GET_SIZE,
    DATA_CHUNK_GET_VECTOR,
    DATA_CHUNK_SET_SIZE,
    DECIMAL_SCALE,
    DECIMAL_WIDTH,
    DESTROY_CONFIG,
    DESTROY_DATA_CHUNK,
    DESTROY_EXTRACTED,
    DESTROY_LOGICAL_TYPE,
    DESTROY_PENDING,
    DESTROY_PREPARE,
    DESTROY_RESULT,
    DESTROY_SCALAR_FUNCTION,
    DESTROY_TABLE_FUNCTION,
    DESTROY_TASK_STATE,
    DESTROY_VALUE,
    DISCONNECT,
    EXECUTE_N_TASKS_STATE,
    EXECUTE_PENDING,
    EXTRACT_STATEMENTS,
    EXTRACT_STATEMENTS_ERROR,
    FETCH_CHUNK,
    FREE,
    FUNCTION_GET_INIT_DATA,
    FUNCTION_GET_LOCAL_INIT_DATA,
    FUNCTION_SET_ERROR,
    GET_INT64,
    GET_TYPE_ID,
    INIT_GET_BIND_DATA,
    INIT_GET_COLUMN_COUNT,
    INIT_GET_COLUMN_INDEX,
    INIT_SET_ERROR,
    INIT_SET_INIT_DATA,
    INIT_SET_MAX_THREADS,
    INTERRUPT,
    OPEN_EXT,
    PENDING_ERROR,
    PENDING_EXECUTE_TASK,
    PENDING_PREPARED,
    PENDING_PREPARED_STREAMING,
    PREPARE,
    PREPARE_ERROR,
    PREPARE_EXTRACTED_STATEMENT,
    QUERY,
    REGISTER_SCALAR_FUNCTION,
    REGISTER_TABLE_FUNCTION,
    RESULT_ERROR,
    ROWS_CHANGED,
    SCALAR_FUNCTION_ADD_PARAMETER,
    SCALAR_FUNCTION_GET_EXTRA_INFO,
    SCALAR_FUNCTION_SET_ERROR,
    SCALAR_FUNCTION_SET_EXTRA_INFO,
    SCALAR_FUNCTION_SET_FUNCTION,
    SCALAR_FUNCTION_SET_NAME,
    SCALAR_FUNCTION_SET_RETURN_TYPE,
    SCALAR_FUNCTION_SET_SPECIAL_HANDLING,
    SET_CONFIG,
    TABLE_FUNCTION_ADD_PARAMETER,
    TABLE_FUNCTION_SET_BIND,
    TABLE_FUNCTION_SET_FUNCTION,
    TABLE_FUNCTION_SET_INIT,
    TABLE_FUNCTION_SET_LOCAL_INIT,
    TABLE_FUNCTION_SET_NAME,
    TABLE_FUNCTION_SUPPORTS_PROJECTION_PUSHDOWN,
    UNSAFE_VECTOR_ASSIGN_STRING_ELEMENT_LEN,
    VECTOR_ENSURE_VALIDITY_WRITABLE,
    VECTOR_GET_DATA,
    VECTOR_GET_VALIDITY;

    /// The most rows that a chunk holds.
    static final int CHUNK_ROWS = 2048;

    /// `duckdb_result`, the one structure that is passed by value.
    static final MemoryLayout RESULT = MemoryLayout.structLayout(MemoryLayout.sequenceLayout(6, JAVA_LONG));

    private static final MethodHandle WORDS = Linker.nativeLinker()
            .downcallHandle(FunctionDescriptor.of(JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG));

    private static volatile @Nullable SymbolLookup library;

    private @Nullable MemorySegment address;

    private static final class ByValue {
        static final MethodHandle RESULT_TO_WORD =
                Linker.nativeLinker().downcallHandle(FunctionDescriptor.of(JAVA_LONG, RESULT));
    }

    /// Must come before any call.
    static synchronized void load() {
        if (library == null) {
            Path file = NativeLibrary.find();
            try {
                library = SymbolLookup.libraryLookup(file, Arena.global());
            } catch (IllegalArgumentException e) {
                throw new JobException(
                        "cannot load DuckDB from " + file
                                + "; it needs libstdc++ and a file system that allows running programs",
                        e);
            }
        }
    }

    long call() {
        return call(0, 0, 0, 0);
    }

    long call(long first) {
        return call(first, 0, 0, 0);
    }

    long call(long first, long second) {
        return call(first, second, 0, 0);
    }

    long call(long first, long second, long third) {
        return call(first, second, third, 0);
    }

    long call(long first, long second, long third, long fourth) {
        try {
            return (long) WORDS.invokeExact(address(), first, second, third, fourth);
        } catch (Throwable e) {
            throw Futures.unchecked(e);
        }
    }

    long callWithResult(MemorySegment result) {
        try {
            return (long) ByValue.RESULT_TO_WORD.invokeExact(address(), result);
        } catch (Throwable e) {
            throw Futures.unchecked(e);
        }
    }

    /// Calls a function that takes the address of the handle that it releases.
    void release(long handle) {
        try (var scratch = new Scratch()) {
            call(scratch.word(handle));
        }
    }

    /// Whether a `duckdb_state` says so.
    static boolean failed(long state) {
        return (int) state != 0;
    }

    /// For a call that only a bug can make fail.
    static void require(long state, String action) {
        if (failed(state)) {
            throw new IllegalStateException("DuckDB refused to " + action);
        }
    }

    private MemorySegment address() {
        MemorySegment known = address;
        return known == null ? find() : known;
    }

    private MemorySegment find() {
        address = requireNonNull(library).findOrThrow("duckdb_" + name().toLowerCase(Locale.ROOT));
        return address;
    }
}
