package dev.millrace.embulk.timestamp;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.formats.value.EpochDays;
import java.time.LocalDate;
import java.util.List;
import org.junit.jupiter.api.Test;

class WallClockTest {
    @Test
    void agreesWithTheCalendarOnEveryDayOfACycleAroundYearZero() {
        var clock = new WallClock();
        List<LocalDate> wrong = LocalDate.of(-2, 1, 1)
                .datesUntil(LocalDate.of(402, 1, 1))
                .filter(date -> {
                    clock.set(date.toEpochDay() * EpochDays.SECONDS_PER_DAY + 1);
                    return !clock.date().equals(date)
                            || clock.weekday() != date.getDayOfWeek().getValue() % 7;
                })
                .toList();
        assertThat(wrong).isEmpty();
    }
}
