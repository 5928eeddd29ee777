package dev.millrace.testkit.google.auth;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.testkit.google.http.ApiException;
import dev.millrace.testkit.google.http.Json;
import dev.millrace.testkit.google.http.Request;
import dev.millrace.testkit.google.http.Response;
import dev.millrace.testkit.google.http.Router;
import dev.millrace.testkit.google.settings.Limit;
import dev.millrace.testkit.google.settings.Limits;
import java.io.IOException;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;

/// Issues access tokens at `/token`, and checks them on other requests.
public final class Tokens {
    private static final String PREFIX = "https://www.googleapis.com/auth/";
    private static final String EVERYTHING = PREFIX + "cloud-platform";
    private static final Set<String> BIGQUERY = Set.of(EVERYTHING, PREFIX + "bigquery");
    private static final Set<String> STORAGE_WRITE =
            Set.of(EVERYTHING, PREFIX + "devstorage.full_control", PREFIX + "devstorage.read_write");
    private static final String STORAGE_READ = PREFIX + "devstorage.read_only";

    private record Grant(List<String> scopes, Instant expiry) {}

    private final Limits limits;
    private final InstantSource clock;
    private final Map<String, Grant> grants = new ConcurrentHashMap<>();

    public Tokens(Limits limits, InstantSource clock) {
        this.limits = limits;
        this.clock = clock;
    }

    public void addRoutes(Router router) {
        router.add("oauth.token", "POST /token", this::exchange);
    }

    private Response exchange(Request request) throws IOException {
        Map<String, String> form = Request.form(new String(request.body().readAllBytes(), UTF_8));
        try {
            String scope = switch (form.getOrDefault("grant_type", "")) {
                case "urn:ietf:params:oauth:grant-type:jwt-bearer" ->
                    Assertion.verify(form.getOrDefault("assertion", ""));
                case "refresh_token" -> verifyUser(form);
                default -> throw new ApiException(400, "unsupported_grant_type", "Invalid grant_type");
            };
            return Response.ok(Json.object()
                    .put("access_token", issue(List.of(scope.split(" ", -1))))
                    .put("expires_in", limits.get(Limit.TOKEN_SECONDS))
                    .put("token_type", "Bearer"));
        } catch (ApiException e) {
            return Response.json(400, Json.object().put("error", e.reason()).put("error_description", e.getMessage()));
        }
    }

    private static String verifyUser(Map<String, String> form) {
        if (!Identity.CLIENT_ID.equals(form.get("client_id"))
                || !Identity.CLIENT_SECRET.equals(form.get("client_secret"))
                || !Identity.REFRESH_TOKEN.equals(form.get("refresh_token"))) {
            throw new ApiException(400, "invalid_grant", "Token has been expired or revoked.");
        }
        return EVERYTHING;
    }

    /// A token for every API.
    public String issue() {
        return issue(List.of(EVERYTHING));
    }

    private String issue(List<String> scopes) {
        if (!scopes.stream()
                .allMatch(s -> BIGQUERY.contains(s) || STORAGE_WRITE.contains(s) || s.equals(STORAGE_READ))) {
            throw new ApiException(400, "invalid_scope", "Invalid OAuth scope provided: " + scopes);
        }
        String token = "stand-in-" + UUID.randomUUID();
        grants.put(token, new Grant(scopes, clock.instant().plusSeconds(limits.get(Limit.TOKEN_SECONDS))));
        return token;
    }

    public void expireAll() {
        grants.clear();
    }

    /// Answers 401 unless the request has a live token, and 403 unless that covers the API.
    public void authenticate(Request request) {
        String header = request.header("Authorization").orElse("");
        Grant grant = header.startsWith("Bearer ") ? grants.get(header.substring("Bearer ".length())) : null;
        if (grant == null || !clock.instant().isBefore(grant.expiry())) {
            throw new ApiException(401, "authError", "Request had invalid authentication credentials.");
        }
        if (grant.scopes().stream().noneMatch(scope -> covers(scope, request))) {
            throw new ApiException(403, "insufficientPermissions", "Request had insufficient authentication scopes.");
        }
    }

    private static boolean covers(String scope, Request request) {
        if (request.rawPath().matches("(/upload)?/bigquery/.*")) {
            return BIGQUERY.contains(scope);
        }
        return STORAGE_WRITE.contains(scope)
                || (scope.equals(STORAGE_READ) && request.method().equals("GET"));
    }
}
