package dev.millrace.core.fetch;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.core.runtime.SpareCore;
import org.junit.jupiter.api.Test;

class BacklogTest {
    private static final int LONG = (int) Backlog.LONG_OBJECT_BYTES;

    private final SpareCore core = new SpareCore();
    private final Backlog backlog = new Backlog(core, 100);

    private void assertHelp(boolean reserved, boolean low) {
        assertThat(core.isReserved()).isEqualTo(reserved);
        assertThat(backlog.isLow()).isEqualTo(low);
    }

    @Test
    void aShortObjectIsNeverHelped() {
        assertHelp(false, false);
        backlog.add(LONG - 1);
        backlog.take(LONG - 1);
        assertHelp(false, false);
    }

    @Test
    void aLongOneGetsTheCoreFirstAndKeepsItLongest() {
        backlog.add(LONG + 51);
        backlog.take(LONG);
        assertHelp(false, false);
        backlog.take(1);
        assertHelp(true, false);
        backlog.take(25);
        assertHelp(true, true);
        backlog.add(50);
        assertHelp(true, false);
        backlog.add(1);
        assertHelp(false, false);
    }

    @Test
    void theCoreIsGivenBackWhenTheDecoderStops() {
        backlog.add(LONG + 1);
        backlog.take(LONG);
        assertHelp(true, true);
        backlog.end();
        backlog.take(1);
        assertHelp(false, false);
    }
}
