/// The options that the S3 input and output share.
@NullMarked
package dev.millrace.embulk.aws;

import org.jspecify.annotations.NullMarked;
