package dev.millrace.s3;

import dev.millrace.core.store.StoreSpec;
import dev.millrace.testkit.Minio;
import dev.millrace.testkit.StoreContract;

class S3StoreTest extends StoreContract {
    private final Minio minio = Minio.shared();
    private final String bucket = minio.newBucket();

    @Override
    protected StoreSpec spec() {
        return Buckets.at(minio.endpoint(), bucket);
    }

    @Override
    protected String root() {
        return "";
    }

    @Override
    protected void put(String key, byte[] content) {
        minio.put(bucket, key, content);
    }

    @Override
    protected byte[] get(String key) {
        return minio.get(bucket, key);
    }

    @Override
    protected void delete(String key) {
        minio.client().deleteObject(request -> request.bucket(bucket).key(key));
    }

    @Override
    protected boolean hasStagedData(String key) {
        return minio.openUploads(bucket, key) > 0;
    }
}
