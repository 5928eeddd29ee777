package dev.millrace.testkit.google.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/// Finds the route of a request.
public final class Router {
    private static final Set<String> COMMON_PARAMETERS =
            Set.of("alt", "fields", "prettyPrint", "projection", "view", "quotaUser", "userProject", "$.xgafv");

    private final List<Route> routes = new ArrayList<>();

    /// Adds a `call` such as `GET /storage/v1/b/{}`: a method and a pattern, in which `{}` stands for one segment.
    public void add(String id, String call, Route.Handler handler, String... parameters) {
        String[] halves = call.split(" ", 2);
        routes.add(new Route(
                id, halves[0], Pattern.compile(halves[1].replace("{}", "([^/]+)")), Set.of(parameters), handler));
    }

    /// Also gives the request its path values. A parameter that the route would ignore is refused.
    public Route find(Request request) {
        for (Route route : routes) {
            Matcher match = route.path().matcher(request.rawPath());
            if (route.method().equals(request.method()) && match.matches()) {
                request.bind(IntStream.rangeClosed(1, match.groupCount())
                        .mapToObj(group -> URLDecoder.decode(match.group(group).replace("+", "%2B"), UTF_8))
                        .toList());
                for (String name : request.query().keySet()) {
                    if (!COMMON_PARAMETERS.contains(name) && !route.parameters().contains(name)) {
                        throw ApiException.violation("The stand-in knows no parameter " + name + " of " + route.id());
                    }
                }
                return route;
            }
        }
        throw ApiException.violation("Unknown route");
    }
}
