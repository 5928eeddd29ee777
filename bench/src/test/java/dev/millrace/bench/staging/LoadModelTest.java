package dev.millrace.bench.staging;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import org.junit.jupiter.api.Test;

class LoadModelTest {
    @Test
    void givesTheArticlesTimesForItsTwoJobs() {
        assertThat(LoadModel.seconds(10_000_000, 1000, 1000)).isCloseTo(1226, within(1e-6));
        assertThat(LoadModel.seconds(10_000_000, 1000, 1)).isCloseTo(84, within(1e-6));
    }

    @Test
    void shardsHelpUntilTheParallelRateIsReached() {
        assertThat(LoadModel.seconds(4_000_000, 1000, 250)).isCloseTo(122.6, within(1e-6));
        assertThat(LoadModel.seconds(4_000_000, 1000, 50)).isCloseTo(33.6, within(1e-6));
        assertThat(LoadModel.seconds(4_000_000, 1000, 5)).isCloseTo(33.6, within(1e-6));
    }
}
