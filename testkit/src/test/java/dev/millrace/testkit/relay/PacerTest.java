package dev.millrace.testkit.relay;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class PacerTest {
    private static final long MILLISECOND = 1_000_000;

    /// A thousand bytes take a millisecond.
    private final Pacer pacer = new Pacer(1_000_000, 0);

    @Test
    void bytesQueueBehindEachOther() {
        assertThat(pacer.send(1000, 0)).isEqualTo(MILLISECOND);
        assertThat(pacer.send(3000, 0)).isEqualTo(4 * MILLISECOND);
    }

    @Test
    void idleTimeEarnsNoCredit() {
        pacer.send(1000, 0);
        pacer.idleUntil(500 * MILLISECOND);

        assertThat(pacer.send(1000, 500 * MILLISECOND)).isEqualTo(501 * MILLISECOND);
    }

    @Test
    void wakingALittleLateDoesNotSlowTheLine() {
        long due = pacer.send(20_000, 0);

        assertThat(pacer.send(20_000, due + 3 * MILLISECOND)).isEqualTo(40 * MILLISECOND);
    }

    @Test
    void aStalledReceiverDoesNotGetItsTimeBack() {
        long resumed = pacer.send(20_000, 0) + 500 * MILLISECOND;

        assertThat(pacer.send(20_000, resumed)).isEqualTo(resumed - Pacer.CATCH_UP_NANOS + 20 * MILLISECOND);
    }
}
