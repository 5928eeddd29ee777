package dev.millrace.core.fetch;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class FewConnectionsTest {
    @Test
    void areEnoughWhileEachComesBack() throws InterruptedException {
        var few = new FewConnections(2);
        for (int range = 0; range < 100; range++) {
            assertThat(few.take(1 << 20)).isTrue();
            few.give();
        }
        assertThat(few.areEnough()).isTrue();
    }

    @Test
    void areGivenUpForGoodOnceNoneComesBack() throws InterruptedException {
        var few = new FewConnections(1);
        assertThat(few.take(1)).isTrue();
        assertThat(few.take(1)).isTrue();
        assertThat(few.take(1)).isFalse();

        few.give();
        assertThat(few.take(1)).isFalse();
        assertThat(few.areEnough()).isFalse();
    }
}
