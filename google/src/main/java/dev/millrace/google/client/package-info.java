/// What Cloud Storage and BigQuery share: credentials, endpoints, the HTTP client and resumable uploads.
@NullMarked
package dev.millrace.google.client;

import org.jspecify.annotations.NullMarked;
