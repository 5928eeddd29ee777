package dev.millrace.core.runtime;

import java.io.Serializable;

/// A credential. It prints as `[HIDDEN]`, so a record that holds one is safe to log.
public record Secret(String reveal) implements Serializable {
    @Override
    public String toString() {
        return "[HIDDEN]";
    }
}
