package dev.millrace.bench.staging;

import dev.millrace.bench.result.Score;
import java.util.List;

/// How one way did on plain wall time, and the runs behind that.
record StagingScore(Score score, List<StagingRun> runs) {
    Score withStandInSetApart(int cores) {
        return score instanceof Score.Timed timed
                ? new Score.Timed(
                        timed.tool(),
                        runs.stream().map(run -> run.withStandInSetApart(cores)).toList(),
                        timed.outputBytes())
                : score;
    }
}
