package dev.millrace.sql.duck;

import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;

/// Java code that DuckDB calls. All callbacks share one signature, for the reason given in [Api].
///
/// @param setError the function that fails a call of this kind
record Callback(Api setError, Body body) {
    /// Arguments that the C signature lacks are undefined.
    interface Body {
        void run(long info, long second, long third);
    }

    private static final FunctionDescriptor SIGNATURE = FunctionDescriptor.ofVoid(JAVA_LONG, JAVA_LONG, JAVA_LONG);

    /// Makes a C function that lasts as long as the process.
    @SuppressWarnings("restricted")
    long link() {
        try {
            MethodHandle call = MethodHandles.lookup().findVirtual(Callback.class, "call", SIGNATURE.toMethodType());
            return Linker.nativeLinker()
                    .upcallStub(call.bindTo(this), SIGNATURE, Arena.global())
                    .address();
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }

    /// An exception that left this method would end the process.
    void call(long info, long second, long third) {
        try {
            body.run(info, second, third);
        } catch (Throwable e) {
            try (var scratch = new Scratch()) {
                setError.call(info, scratch.text(Failures.ticket(e)));
            } catch (Throwable _) {
                // Not even the failure can be told, and to return would pass off missing rows as the answer.
                Runtime.getRuntime().halt(1);
            }
        }
    }
}
