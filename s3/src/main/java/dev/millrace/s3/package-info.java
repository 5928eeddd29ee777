/// Amazon S3 and compatible stores. [dev.millrace.s3.S3Bucket] is the way in.
@NullMarked
package dev.millrace.s3;

import org.jspecify.annotations.NullMarked;
