package dev.millrace.testkit.google.job;

import dev.millrace.testkit.google.auth.Permissions;
import dev.millrace.testkit.google.bigquery.Catalog;
import dev.millrace.testkit.google.bigquery.Quotas;
import dev.millrace.testkit.google.disk.Disk;
import dev.millrace.testkit.google.settings.Limits;
import dev.millrace.testkit.google.storage.Buckets;
import java.time.InstantSource;

/// What jobs work with.
public record Backend(
        Catalog catalog,
        Buckets buckets,
        Quotas quotas,
        Permissions permissions,
        Limits limits,
        InstantSource clock,
        Disk disk) {}
