package dev.millrace.testkit.google.load;

import dev.millrace.testkit.google.schema.Field;

/// A row that cannot be loaded. Reading goes on with the next one while the job allows more.
final class BadRecord extends RuntimeException {
    private static final int SHOWN_CHARACTERS = 80;

    BadRecord(String message) {
        super(message, null, false, false);
    }

    static BadRecord unparsable(Object value, Field field) {
        String text = value.toString();
        return new BadRecord("Could not parse '%s' as %s for field %s"
                .formatted(text.substring(0, Math.min(text.length(), SHOWN_CHARACTERS)), field.type(), field.name()));
    }
}
