package dev.millrace.core.fetch;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.core.runtime.SpareCore;
import org.junit.jupiter.api.Test;

class BacklogTest {
    private static final int LONG = (int) Backlog.LONG_OBJECT_BYTES;

    private final SpareCore core = new SpareCore();
    private final Backlog backlog = new Backlog(core, 100);

    private void assertLow(boolean expected) {
        assertThat(backlog.isLow()).isEqualTo(expected);
        assertThat(core.isReserved()).isEqualTo(expected);
    }

    @Test
    void aShortObjectIsNeverHelped() {
        assertLow(false);
        backlog.add(LONG - 1);
        backlog.take(LONG - 1);
        assertLow(false);
    }

    @Test
    void aLongOneIsHelpedFromAQuarterToAHalf() {
        backlog.add(LONG + 26);
        backlog.take(LONG);
        assertLow(false);
        backlog.take(1);
        assertLow(true);
        backlog.add(25);
        assertLow(true);
        backlog.add(1);
        assertLow(false);
    }

    @Test
    void theCoreIsGivenBackWhenTheDecoderStops() {
        backlog.add(LONG + 1);
        backlog.take(LONG);
        assertLow(true);
        backlog.end();
        backlog.take(1);
        assertLow(false);
    }
}
