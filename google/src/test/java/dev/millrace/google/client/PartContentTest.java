package dev.millrace.google.client;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.core.remote.Part;
import dev.millrace.core.remote.PartSender;
import dev.millrace.core.runtime.Cancellation;
import dev.millrace.core.runtime.JobContext;
import dev.millrace.core.runtime.Log;
import dev.millrace.core.runtime.Resources;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class PartContentTest {
    @Test
    void aPeerThatStopsReadingIsGivenUp() throws IOException {
        try (var context = new JobContext(Resources.defaults(), Log.NONE);
                var deaf = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
                var socket = new Socket(deaf.getInetAddress(), deaf.getLocalPort())) {
            Part part = new PartSender(context).newPart();
            part.write(new byte[32 << 20], 0, 32 << 20);
            var content = new PartContent(part, 0, new Cancellation(), Duration.ofMillis(100));
            assertThatThrownBy(() -> content.writeTo(socket.getOutputStream()))
                    .isInstanceOf(SocketTimeoutException.class);
        }
    }
}
