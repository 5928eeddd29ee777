/// Takes stack samples with the JDK's Flight Recorder, and follows each thread through the stages.
@NullMarked
package dev.millrace.profile.sample;

import org.jspecify.annotations.NullMarked;
