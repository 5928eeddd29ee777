package dev.millrace.google.client;

import com.google.api.client.googleapis.json.GoogleJsonResponseException;
import com.google.api.client.http.HttpRequest;
import com.google.api.client.http.HttpResponse;
import com.google.api.client.http.HttpStatusCodes;
import com.google.api.client.http.HttpTransport;
import com.google.api.client.http.javanet.NetHttpTransport;
import com.google.api.client.json.JsonFactory;
import com.google.api.client.json.gson.GsonFactory;
import com.google.api.services.bigquery.Bigquery;
import com.google.api.services.storage.Storage;
import com.google.auth.http.HttpCredentialsAdapter;
import com.google.auth.oauth2.GoogleCredentials;
import dev.millrace.core.remote.Fault;
import dev.millrace.core.remote.Retrier;
import dev.millrace.core.runtime.JobContext;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// Google's REST clients, set up for one job. They repeat no request, except once with a fresh token: that is left to
/// [#retrier]. Safe for many threads.
public final class GoogleClient implements JobContext.Shared, Retrier.Judge {
    public static final JsonFactory JSON = GsonFactory.getDefaultInstance();

    private static final String APPLICATION = "millrace";

    private final GoogleAccess access;
    private final HttpTransport transport = new NetHttpTransport();
    private final Retrier retrier;
    private @Nullable GoogleCredentials credentials;
    private volatile boolean answered;

    GoogleClient(GoogleAccess access, JobContext context) {
        this.access = access;
        this.retrier = new Retrier(access.retries(), this, context.cancellation(), context.log());
    }

    public Storage storage() {
        URI endpoint = access.storageEndpoint();
        var builder = new Storage.Builder(transport, JSON, request -> initialize(request, endpoint));
        return (endpoint == null ? builder : builder.setRootUrl(endpoint.toString()))
                .setApplicationName(APPLICATION)
                .build();
    }

    public Bigquery bigQuery() {
        URI endpoint = access.bigQueryEndpoint();
        var builder = new Bigquery.Builder(transport, JSON, request -> initialize(request, endpoint));
        return (endpoint == null ? builder : builder.setRootUrl(endpoint.toString()))
                .setApplicationName(APPLICATION)
                .build();
    }

    public Retrier retrier() {
        return retrier;
    }

    /// The project that the key belongs to, if it names one.
    public Optional<String> project() {
        return isAnonymousAt(access.bigQueryEndpoint())
                ? Optional.empty()
                : Optional.ofNullable(credentials().getProjectId());
    }

    /// Makes one attempt at a request, and returns nothing if it is refused with `status`.
    public static <T> Optional<T> unless(int status, Retrier.Attempt<T> request) throws IOException {
        try {
            return Optional.of(request.run());
        } catch (GoogleJsonResponseException refusal) {
            if (refusal.getStatusCode() == status) {
                return Optional.empty();
            }
            throw refusal;
        }
    }

    /// Makes one attempt at a request, and returns nothing if what it names does not exist.
    public static <T> Optional<T> ifFound(Retrier.Attempt<T> request) throws IOException {
        return unless(HttpStatusCodes.STATUS_CODE_NOT_FOUND, request);
    }

    private void initialize(HttpRequest request, @Nullable URI endpoint) throws IOException {
        boolean signedIn = !isAnonymousAt(endpoint);
        if (signedIn) {
            new HttpCredentialsAdapter(credentials()).initialize(request);
        }
        request.setConnectTimeout(Math.clamp(access.timeouts().connect().toMillis(), 1, Integer.MAX_VALUE))
                .setReadTimeout(Math.clamp(access.timeouts().read().toMillis(), 1, Integer.MAX_VALUE))
                .setNumberOfRetries(1)
                .setFollowRedirects(false)
                .setLoggingEnabled(false)
                .setUnsuccessfulResponseHandler((_, answer, mayRepeat) -> refused(answer, signedIn && mayRepeat))
                .setResponseInterceptor(_ -> answered = true);
    }

    /// Returns whether to repeat the request with a fresh token. The libraries' own handling would print a stack trace
    /// if the refusal is cut short or no token can be had.
    private boolean refused(HttpResponse answer, boolean mayRenew) throws IOException {
        answered = true;
        if (answer.getStatusCode() == ResumableUpload.INCOMPLETE) {
            return false;
        }
        if (answer.getStatusCode() == HttpStatusCodes.STATUS_CODE_UNAUTHORIZED && mayRenew) {
            credentials().refresh();
            return true;
        }
        throw Refusals.read(answer);
    }

    /// An emulator gets only credentials that were named for it, never the user's login or the machine's account.
    private boolean isAnonymousAt(@Nullable URI endpoint) {
        return endpoint != null
                && access.identity() instanceof GoogleIdentity.ApplicationDefault
                && !Credentials.isNamedByVariable();
    }

    private synchronized GoogleCredentials credentials() {
        if (credentials == null) {
            credentials = Credentials.load(access.identity());
        }
        return credentials;
    }

    Duration sendTimeout() {
        return access.timeouts().send();
    }

    @Override
    public Optional<Fault> judge(Exception failure) {
        return switch (failure) {
            case IOException io -> Optional.of(Refusals.judge(io));
            // This is how the clients report an answer that is not their JSON, such as a proxy's page.
            case IllegalArgumentException _
            when isFromParser(failure) ->
                Optional.of(new Fault(Fault.Kind.PASSING, "the service's answer cannot be read"));
            default -> Optional.empty();
        };
    }

    private static boolean isFromParser(Exception failure) {
        return Stream.of(failure.getStackTrace())
                .anyMatch(frame -> frame.getClassName().startsWith(JsonFactory.class.getPackageName()));
    }

    @Override
    public boolean hasAnswered() {
        return answered;
    }
}
