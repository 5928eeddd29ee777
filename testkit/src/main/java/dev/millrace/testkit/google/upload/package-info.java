/// The media upload protocols, which Cloud Storage and BigQuery share.
@NullMarked
package dev.millrace.testkit.google.upload;

import org.jspecify.annotations.NullMarked;
