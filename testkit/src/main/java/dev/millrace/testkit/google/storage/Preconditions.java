package dev.millrace.testkit.google.storage;

import dev.millrace.testkit.google.http.ApiException;
import dev.millrace.testkit.google.http.Request;
import java.util.Optional;

/// The conditions of a request on an object. A missing object has generation 0.
record Preconditions(Optional<Long> generation, Optional<Long> metageneration) {
    static Preconditions of(Request request) {
        return new Preconditions(request.number("ifGenerationMatch"), request.number("ifMetagenerationMatch"));
    }

    void check(Optional<StoredObject> object) {
        long actual = object.map(StoredObject::generation).orElse(0L);
        if (generation.orElse(actual) != actual || metageneration.orElse(1L) != 1) {
            throw new ApiException(
                    412, "conditionNotMet", "At least one of the pre-conditions you specified did not hold.");
        }
    }
}
