package dev.millrace.testkit.google.storage;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.millrace.testkit.google.auth.Permissions;
import dev.millrace.testkit.google.disk.Blob;
import dev.millrace.testkit.google.disk.Disk;
import dev.millrace.testkit.google.http.ApiException;
import dev.millrace.testkit.google.http.Json;
import dev.millrace.testkit.google.http.Request;
import dev.millrace.testkit.google.http.Response;
import dev.millrace.testkit.google.http.Router;
import dev.millrace.testkit.google.settings.Limit;
import dev.millrace.testkit.google.settings.Limits;
import dev.millrace.testkit.google.upload.Checksums;
import dev.millrace.testkit.google.upload.Receiver;
import dev.millrace.testkit.google.upload.Uploads;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/// `objects.get`, `insert`, `compose` and `delete`.
public final class ObjectRoutes {
    private static final String OBJECT = "/storage/v1/b/{}/o/{}";
    private static final String GENERATION = "generation";
    private static final String IF_GENERATION = "ifGenerationMatch";
    private static final String IF_METAGENERATION = "ifMetagenerationMatch";

    private final Buckets buckets;
    private final Uploads uploads;
    private final Disk disk;
    private final Permissions permissions;
    private final Limits limits;

    public ObjectRoutes(Buckets buckets, Uploads uploads, Disk disk, Permissions permissions, Limits limits) {
        this.buckets = buckets;
        this.uploads = uploads;
        this.disk = disk;
        this.permissions = permissions;
        this.limits = limits;
    }

    public void addRoutes(Router router) {
        String[] addressing = {GENERATION, IF_GENERATION, IF_METAGENERATION};
        router.add("storage.objects.get", "GET (?:/download)?" + OBJECT, this::get, addressing);
        router.add("storage.objects.delete", "DELETE " + OBJECT, this::delete, addressing);
        router.add(
                "storage.objects.compose",
                "POST " + OBJECT + "/compose",
                this::compose,
                IF_GENERATION,
                IF_METAGENERATION);
        router.add(
                "storage.objects.insert",
                "POST /upload/storage/v1/b/{}/o",
                this::insert,
                "uploadType",
                "name",
                "contentEncoding",
                IF_GENERATION,
                IF_METAGENERATION);
    }

    private StoredObject addressed(Request request, String permission) {
        permissions.require(permission, "the object " + request.pathValue(1));
        StoredObject object = buckets.get(request.pathValue(0), request.pathValue(1), request.number(GENERATION));
        Preconditions.of(request).check(Optional.of(object));
        return object;
    }

    private Response get(Request request) {
        StoredObject object = addressed(request, "storage.objects.get");
        boolean media = request.query("alt").orElse("").equals("media");
        return media ? Download.of(object, request) : Response.ok(object.resource());
    }

    private Response delete(Request request) {
        synchronized (buckets) {
            buckets.delete(addressed(request, "storage.objects.delete"));
        }
        return Response.empty(204);
    }

    private Response insert(Request request) throws IOException {
        String bucket = request.pathValue(0);
        ObjectNode given = request.json().deepCopy();
        String name = request.query("name").orElseGet(() -> Json.required(given, "name"));
        request.query("contentEncoding").ifPresent(encoding -> given.put("contentEncoding", encoding));
        if (!given.hasNonNull("contentType")) {
            request.mediaType().ifPresent(type -> given.put("contentType", type));
        }
        Preconditions preconditions = Preconditions.of(request);
        checkWritable(bucket, name, preconditions);
        return uploads.accept(request, content -> write(bucket, name, given, preconditions, content));
    }

    private void checkWritable(String bucket, String name, Preconditions preconditions) {
        permissions.require("storage.objects.create", "the object " + name);
        Buckets.checkName(name);
        Optional<StoredObject> existing = buckets.find(bucket, name);
        preconditions.check(existing);
        if (existing.isPresent()) {
            permissions.require("storage.objects.delete", "the object " + name);
        }
    }

    private JsonNode write(String bucket, String name, JsonNode given, Preconditions preconditions, Blob content)
            throws IOException {
        Checksums.verifyResource(given, content);
        limits.check(Limit.OBJECT_BYTES, content.size(), "bytes in an object");
        synchronized (buckets) {
            checkWritable(bucket, name, preconditions);
            return buckets.put(bucket, name, given, content).resource();
        }
    }

    private Response compose(Request request) throws IOException {
        String bucket = request.pathValue(0);
        JsonNode body = request.json();
        if (body.path("sourceObjects").isEmpty()) {
            throw new ApiException(400, "required", "You must provide at least one source component.");
        }
        limits.check(Limit.COMPOSE_SOURCES, body.path("sourceObjects").size(), "source components");
        Preconditions preconditions = Preconditions.of(request);
        synchronized (buckets) {
            List<StoredObject> sources = body.path("sourceObjects")
                    .valueStream()
                    .map(source -> source(bucket, source))
                    .toList();
            boolean deleteSources = body.path("deleteSourceObjects").asBoolean();
            if (deleteSources) {
                permissions.require("storage.objects.delete", "the source objects");
            }
            ObjectNode given = body.get("destination") instanceof ObjectNode node ? node.deepCopy() : Json.object();
            given.put(
                    "componentCount",
                    sources.stream()
                            .mapToInt(source -> source.content().files().size())
                            .sum());
            Receiver destination = content -> write(bucket, request.pathValue(1), given, preconditions, content);
            Response response = destination.finish(
                    request,
                    Blob.concatenate(sources.stream().map(StoredObject::content).toList(), disk));
            if (deleteSources) {
                sources.forEach(buckets::delete);
            }
            return response;
        }
    }

    private StoredObject source(String bucket, JsonNode source) {
        String name = Json.required(source, "name");
        permissions.require("storage.objects.get", "the object " + name);
        StoredObject object = buckets.get(bucket, name, number(source.path(GENERATION)));
        new Preconditions(number(source.path("objectPreconditions").path(IF_GENERATION)), Optional.empty())
                .check(Optional.of(object));
        return object;
    }

    private static Optional<Long> number(JsonNode value) {
        return value.isMissingNode() || value.isNull() ? Optional.empty() : Optional.of(value.asLong());
    }
}
