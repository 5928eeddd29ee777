package dev.millrace.testkit.google.faults;

import dev.millrace.testkit.google.http.Request;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Pattern;

/// Decides which requests meet a fault, as in `faults.on("POST", "/jobs$").once(Fault.loseResponse())`.
public final class Faults {
    private final List<Injection> injections = new ArrayList<>();

    /// Selects the later requests of `method` in whose decoded path, without the query, `pathRegex` is found. Calls
    /// within a batch count too.
    public Selection on(String method, String pathRegex) {
        return new Selection(method, Pattern.compile(pathRegex));
    }

    public synchronized void clear() {
        injections.clear();
    }

    synchronized List<Fault> strike(Request request) {
        var struck = new ArrayList<Fault>();
        for (Injection injection : injections) {
            if (injection.selection.matches(request) && injection.count()) {
                struck.add(injection.fault);
            }
        }
        return struck;
    }

    public final class Selection {
        private final String method;
        private final Pattern path;

        private Selection(String method, Pattern path) {
            this.method = method;
            this.path = path;
        }

        public Injection once(Fault fault) {
            return nth(1, fault);
        }

        /// Counts from 1.
        public Injection nth(int n, Fault fault) {
            return add(n, n, fault);
        }

        /// Strikes the first `count` requests.
        public Injection times(int count, Fault fault) {
            return add(1, count, fault);
        }

        public Injection always(Fault fault) {
            return add(1, Integer.MAX_VALUE, fault);
        }

        private Injection add(int first, int last, Fault fault) {
            var injection = new Injection(this, first, last, fault);
            synchronized (Faults.this) {
                injections.add(injection);
            }
            return injection;
        }

        private boolean matches(Request request) {
            return method.equals(request.method())
                    && path.matcher(request.path()).find();
        }
    }

    public static final class Injection {
        private final Selection selection;
        private final int first;
        private final int last;
        private final Fault fault;
        private final AtomicInteger seen = new AtomicInteger();

        private Injection(Selection selection, int first, int last, Fault fault) {
            this.selection = selection;
            this.first = first;
            this.last = last;
            this.fault = fault;
        }

        private boolean count() {
            int ordinal = seen.incrementAndGet();
            return ordinal >= first && ordinal <= last;
        }

        /// How often it has struck, so that a test can show that it did.
        public int hits() {
            return Math.max(0, Math.min(seen.get(), last) - first + 1);
        }
    }
}
