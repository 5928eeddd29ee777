package dev.millrace.formats.deflate;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.core.error.JobException;
import org.junit.jupiter.api.Test;

class NativeCodeTest {
    @Test
    void aLibraryThatCannotBeLoadedNamesTheDirectoryAndTheRemedy() {
        assertThatThrownBy(() -> NativeCode.open("libdeflate", () -> {
                    throw new UnsatisfiedLinkError("failed to map segment from shared object");
                }))
                .isInstanceOf(JobException.class)
                .hasMessageContainingAll("libdeflate", System.getProperty("java.io.tmpdir"), "-Djava.io.tmpdir=");
    }
}
