package dev.millrace.testkit.google.auth;

import dev.millrace.testkit.google.http.ApiException;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/// The caller holds every IAM permission on every resource, except those that a test denies.
public final class Permissions {
    private final Set<String> denied = ConcurrentHashMap.newKeySet();

    public void deny(String permission) {
        denied.add(permission);
    }

    public void allow(String permission) {
        denied.remove(permission);
    }

    public boolean holds(String permission) {
        return !denied.contains(permission);
    }

    /// Answers 403 in the words of the permission's service.
    public void require(String permission, String resource) {
        if (holds(permission)) {
            return;
        }
        if (permission.startsWith("storage.")) {
            throw new ApiException(
                    403,
                    "forbidden",
                    "%s does not have %s access to %s.".formatted(Identity.EMAIL, permission, resource));
        }
        throw new ApiException(
                403, "accessDenied", "Access Denied: %s: Permission %s denied.".formatted(resource, permission));
    }
}
