/// A strict local stand-in for Google Cloud Storage, BigQuery and the OAuth token endpoint. Start at `GoogleStandIn`.
@NullMarked
package dev.millrace.testkit.google;

import org.jspecify.annotations.NullMarked;
