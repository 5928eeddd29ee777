package dev.millrace.bench.testbed;

import dev.millrace.bench.host.FileTrees;
import dev.millrace.bench.input.Dataset;
import dev.millrace.testkit.Minio;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.model.S3Object;

/// The benchmark's objects in MinIO. Inputs stay from one run to the next; scratch objects do not.
final class Buckets {
    static final String INPUTS = "inputs";
    static final String SCRATCH = "scratch";

    /// Lets the plain download do without signatures.
    private static final String PUBLIC_READ = """
            {"Version": "2012-10-17", "Statement": [
              {"Effect": "Allow", "Principal": "*", "Action": "s3:GetObject", "Resource": "arn:aws:s3:::inputs/*"}]}""";

    private final Minio minio;
    private final S3Client client;
    private final Path trash;

    /// @param directory where the server keeps its data
    Buckets(Minio minio, Path directory) throws IOException {
        this.trash = directory.resolve(".minio.sys/tmp/.trash");
        this.minio = minio;
        this.client = minio.client();
        minio.makeBucket(INPUTS);
        minio.makeBucket(SCRATCH);
        client.putBucketPolicy(request -> request.bucket(INPUTS).policy(PUBLIC_READ));
        clearScratch();
    }

    /// Does nothing if an earlier run uploaded the same content, which a last, empty object attests.
    void upload(Dataset dataset) throws IOException {
        String label = dataset.input().label();
        String attestation = "uploaded/" + label + "/" + dataset.fingerprint();
        if (keys(INPUTS, attestation).contains(attestation)) {
            return;
        }
        System.err.println("Uploading " + dataset.input().pattern());
        delete(INPUTS, "uploaded/" + label + "/");
        delete(INPUTS, label + "/");
        dataset.files().parallelStream()
                .forEach(file -> minio.put(INPUTS, file, dataset.directory().resolve(file)));
        minio.put(INPUTS, attestation, new byte[0]);
    }

    void copyToScratch(String inputKey, String scratchKey) {
        client.copyObject(request -> request.sourceBucket(INPUTS)
                .sourceKey(inputKey)
                .destinationBucket(SCRATCH)
                .destinationKey(scratchKey));
    }

    long size(Address.Remote object) {
        return client.headObject(request -> request.bucket(object.bucket()).key(object.key()))
                .contentLength();
    }

    void clearScratch() throws IOException {
        delete(SCRATCH, "");
    }

    /// Left alone, MinIO keeps deleted data for minutes, and then removes it while some tool is being timed.
    void delete(String bucket, String prefix) throws IOException {
        keys(bucket, prefix)
                .forEach(key ->
                        client.deleteObject(request -> request.bucket(bucket).key(key)));
        FileTrees.empty(trash);
    }

    List<Long> sizes(String bucket, String prefix) {
        return objects(bucket, prefix).map(S3Object::size).toList();
    }

    private List<String> keys(String bucket, String prefix) {
        return objects(bucket, prefix).map(S3Object::key).toList();
    }

    private Stream<S3Object> objects(String bucket, String prefix) {
        return client.listObjectsV2Paginator(request -> request.bucket(bucket).prefix(prefix)).contents().stream();
    }
}
