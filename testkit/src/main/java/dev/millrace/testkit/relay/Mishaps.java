package dev.millrace.testkit.relay;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;

/// Decides what happens to each request. Many threads call it, each before its request goes on.
public interface Mishaps {
    Mishaps NONE = _ -> Mishap.NONE;

    Mishap befall(Request request);

    /// Strikes the first `times` requests that match.
    static Mishaps first(int times, Predicate<Request> which, Mishap mishap) {
        var left = new AtomicInteger(times);
        return request -> which.test(request) && left.getAndDecrement() > 0 ? mishap : Mishap.NONE;
    }

    /// Strikes the request in the middle of every `period`.
    static Mishaps every(int period, Mishap mishap) {
        var seen = new AtomicInteger();
        return _ -> seen.getAndIncrement() % period == period / 2 ? mishap : Mishap.NONE;
    }

    /// Strikes a share of the requests, each with any fault of the wire or of the service. The seed fixes the
    /// sequence of draws; which request meets which draw depends on the order in which they arrive.
    static Mishaps random(long seed, double share, Service service, Duration stall) {
        var random = new Random(seed);
        return request -> {
            if (random.nextDouble() >= share) {
                return Mishap.NONE;
            }
            List<Mishap> possible = new ArrayList<>(service.mishaps(request));
            possible.addAll(List.of(
                    Mishap.Wire.RESET,
                    Mishap.Wire.CUT_ANSWER,
                    Mishap.LOSE_ANSWER,
                    new Mishap.Stall(stall, false),
                    new Mishap.Stall(stall, true)));
            if (request.length() > 0) {
                possible.add(Mishap.Wire.CUT_REQUEST);
            }
            return possible.get(random.nextInt(possible.size()));
        };
    }
}
