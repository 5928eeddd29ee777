package dev.millrace.embulk.timestamp;

import dev.millrace.formats.value.TimestampFormat;

/// Prints an instant with `micros` if that loses nothing, and else with `nanos`, which also reads both.
record WideningFormat(TimestampFormat micros, TimestampFormat nanos) implements TimestampFormat {
    private static final int NANOS_PER_MICRO = 1000;

    @Override
    public Parser newParser() {
        return nanos.newParser();
    }

    @Override
    public Printer newPrinter() {
        Printer narrow = micros.newPrinter();
        Printer wide = nanos.newPrinter();
        return (seconds, fraction, out) ->
                (fraction % NANOS_PER_MICRO == 0 ? narrow : wide).print(seconds, fraction, out);
    }
}
