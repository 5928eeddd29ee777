package dev.millrace.cli.chaos;

import java.util.List;
import java.util.Locale;
import java.util.SplittableRandom;

/// What one run does. The seed decides all of it.
///
/// @param moment from 0 to 1: how far the load gets before a kill
record Scenario(long seed, Destination.Kind kind, Input input, Mode mode, Twist twist, boolean resumes, double moment) {
    enum Mode {
        CREATE,
        APPEND,
        REPLACE
    }

    /// What happens beside the faults of the network.
    enum Twist {
        NONE,
        /// A second job creates the same destination.
        RACE,
        /// SIGKILL after a share of the time that such a load takes.
        KILL,
        /// SIGKILL just before or after the load takes effect.
        KILL_AT_COMMIT;

        boolean kills() {
            return this == KILL || this == KILL_AT_COMMIT;
        }
    }

    /// Seeds take the destinations in turn, and odd ones kill.
    static Scenario of(long seed, List<Input> inputs) {
        var random = new SplittableRandom(seed);
        Destination.Kind[] kinds = Destination.Kind.values();
        Mode mode = Mode.values()[random.nextInt(Mode.values().length)];
        Twist twist = seed % 2 == 0
                ? (mode == Mode.CREATE && random.nextBoolean() ? Twist.RACE : Twist.NONE)
                : (random.nextInt(3) == 0 ? Twist.KILL_AT_COMMIT : Twist.KILL);
        Destination.Kind kind = kinds[Math.floorMod(seed, kinds.length)];
        // Nothing but a resumed run or a replace ends the mix that a kill leaves in the commit of several files.
        boolean mustResume = kind.isSplit() && twist.kills() && mode != Mode.REPLACE;
        boolean resumes = twist != Twist.RACE && (random.nextInt(4) < (twist.kills() ? 3 : 1) || mustResume);
        Input input = inputs.get(random.nextInt(inputs.size()));
        return new Scenario(seed, kind, input, mode, twist, resumes, random.nextDouble());
    }

    String modeOption() {
        return "--mode=" + mode.name().toLowerCase(Locale.ROOT);
    }

    @Override
    public String toString() {
        return "seed %d: %s to %s, %s, %s%s"
                .formatted(seed, input.name(), kind, mode, twist, resumes ? ", --resume" : "");
    }
}
