package dev.millrace.cli.command;

import dev.millrace.core.error.WrongGuessException;
import dev.millrace.core.format.Sampling;
import dev.millrace.core.runtime.Log;
import java.util.function.Consumer;

/// Runs a job again when its input departs from what samples of it had shown. A failed attempt has published nothing.
final class Attempts {
    private Attempts() {}

    static void run(Sampling first, Consumer<Sampling> job, Log log) {
        Sampling sampling = first;
        while (true) {
            try {
                job.accept(sampling);
                return;
            } catch (WrongGuessException e) {
                log.log(
                        Log.Level.INFO,
                        e.place() + " departs from the samples; inferring from all of the input, and starting again");
                sampling = sampling.after(e);
            }
        }
    }
}
