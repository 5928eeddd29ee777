package dev.millrace.s3;

import static dev.millrace.s3.FakeServer.answer;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.core.runtime.JobContext;
import dev.millrace.core.runtime.Log;
import dev.millrace.core.runtime.Resources;
import java.io.IOException;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.util.List;
import java.util.Map;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TlsTest {
    private static final String PASSWORD = "password";

    @Test
    void aServerMustHaveATrustedCertificateForItsName(@TempDir Path directory) throws Exception {
        Path keys = directory.resolve("keys.p12");
        try (var server = new FakeServer(selfSigned(keys).getServerSocketFactory(), _ -> answer(200, "", "ETag: e"))) {
            S3Bucket named = Buckets.at(Endpoints.parse("127.0.0.1:" + server.port()), "bucket");
            S3Bucket misnamed = named.withEndpoint(Endpoints.parse("localhost:" + server.port()));
            Map<String, String> environment = Map.of("AWS_EC2_METADATA_DISABLED", "true", "NO_GCE_CHECK", "true");
            String[] trust = {
                "-Djavax.net.ssl.trustStore=" + keys,
                "-Djavax.net.ssl.trustStorePassword=" + PASSWORD,
                "-Duser.home=" + directory
            };

            assertThat(ChildJob.run(named, environment, trust)).isEqualTo("found");
            assertThat(ChildJob.run(misnamed, environment, trust)).contains("certificate is not trusted");
            try (var context = new JobContext(Resources.defaults(), Log.NONE)) {
                assertThatThrownBy(() -> context.get(named).stat("a"))
                        .hasMessageContaining("certificate is not trusted")
                        .hasMessageNotContaining("tried");
            }
            assertThat(server.requests("")).hasSize(1);
        }
    }

    private static SSLContext selfSigned(Path file) throws IOException, InterruptedException, GeneralSecurityException {
        var keytool = new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "keytool").toString());
        keytool.command()
                .addAll(List.of("-genkeypair", "-keyalg", "EC", "-dname", "CN=test", "-ext", "san=ip:127.0.0.1"));
        keytool.command().addAll(List.of("-keystore", file.toString(), "-storepass", PASSWORD));
        assertThat(keytool.start().waitFor()).isZero();
        var managers = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
        managers.init(KeyStore.getInstance(file.toFile(), PASSWORD.toCharArray()), PASSWORD.toCharArray());
        SSLContext tls = SSLContext.getInstance("TLS");
        tls.init(managers.getKeyManagers(), null, null);
        return tls;
    }
}
