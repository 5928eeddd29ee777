package dev.millrace.core.format;

import dev.millrace.core.state.Saved;
import java.io.Serializable;

/// A place in an encoded object at which decoding can start.
///
/// @param storedOffset the first byte that the decoder needs
/// @param decodedOffset how much content lies before the first that it gives
/// @param decoder all else that it must know

public record Restart(long storedOffset, long decodedOffset, Saved decoder) implements Serializable {}
