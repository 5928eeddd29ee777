package dev.millrace.testkit.google.storage;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.millrace.testkit.google.disk.Blob;

/// One generation of an object. The `resource` is its REST form, and must not be changed.
public record StoredObject(String bucket, String name, long generation, ObjectNode resource, Blob content) {
    public String uri() {
        return "gs://" + bucket + "/" + name;
    }

    /// A member of the resource, or the empty string.
    public String property(String member) {
        return resource.path(member).asText("");
    }
}
