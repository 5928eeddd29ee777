package dev.millrace.testkit.relay;

import java.time.Duration;
import java.util.function.UnaryOperator;

/// What a relay does to one request.
public sealed interface Mishap {
    Mishap NONE = new Rewrite(UnaryOperator.identity());
    Mishap LOSE_ANSWER = new LoseAnswer(() -> {});

    /// Answers in the server's place, which never sees the request.
    record Answer(int status, String contentType, String body) implements Mishap {}

    /// Holds the answer back.
    ///
    /// @param midway whether its head and some of its body are let through first
    record Stall(Duration time, boolean midway) implements Mishap {}

    /// Lets the request take effect, runs `meanwhile`, and resets the connection in place of the answer.
    record LoseAnswer(Runnable meanwhile) implements Mishap {}

    /// Changes the request line and the headers.
    record Rewrite(UnaryOperator<String> head) implements Mishap {}

    /// Faults of the wire.
    enum Wire implements Mishap {
        /// Resets the connection before the server has seen the request.
        RESET,
        /// Resets the connection halfway through the request's body.
        CUT_REQUEST,
        /// Closes the connection within the answer's body.
        CUT_ANSWER,
        /// Changes one bit in the last byte of the request's body.
        DAMAGE_REQUEST
    }
}
