package dev.millrace.formats.block;

import java.io.IOException;

/// A block is damaged, or is not of the size that its container gave. The caller knows which file to name.
public final class CorruptBlockException extends IOException {
    CorruptBlockException(String message) {
        super(message);
    }

    CorruptBlockException(String codec, Exception cause) {
        super("a block of " + codec + " data is corrupt or larger than declared", cause);
    }

    static CorruptBlockException tooLarge(int room) {
        return new CorruptBlockException("a block holds more than " + room + " bytes");
    }
}
