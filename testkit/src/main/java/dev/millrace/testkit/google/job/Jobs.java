package dev.millrace.testkit.google.job;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.millrace.testkit.google.faults.Fault;
import dev.millrace.testkit.google.http.ApiException;
import dev.millrace.testkit.google.http.Violations;
import dev.millrace.testkit.google.settings.Limit;
import java.io.IOException;
import java.time.Duration;
import java.time.InstantSource;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/// Accepts jobs, runs each on a thread of its own, and remembers them all.
public final class Jobs implements AutoCloseable {
    private final Backend backend;
    private final Violations violations;
    private final Map<String, JobState> jobs = new LinkedHashMap<>();
    private final ExecutorService threads = Executors.newCachedThreadPool(
            Thread.ofPlatform().name("stand-in-job-", 0).daemon().factory());

    public Jobs(Backend backend, Violations violations) {
        this.backend = backend;
        this.violations = violations;
    }

    private static String lookup(JobState.Key key) {
        return new JobState.Key(key.project(), key.location().toUpperCase(Locale.ROOT), key.id()).toString();
    }

    /// Returns the job's resource as it is before it starts.
    synchronized ObjectNode submit(JobState.Key key, ObjectNode configuration, Work work, List<Fault> faults) {
        if (jobs.containsKey(lookup(key))) {
            throw new ApiException(409, "duplicate", "Already Exists: Job " + key);
        }
        if (jobs.values().stream().filter(job -> !job.isDone()).count()
                >= backend.limits().get(Limit.PENDING_JOBS)) {
            throw new ApiException(403, "quotaExceeded", "Quota exceeded: too many pending jobs in this project");
        }
        InstantSource clock = backend.clock();
        boolean cancellable = work.isCancellable();
        for (Fault fault : faults) {
            if (fault instanceof Fault.SkewJob(Duration amount)) {
                clock = InstantSource.offset(clock, amount);
            } else if (fault instanceof Fault.HoldJob(boolean commitsAfterCancel) && commitsAfterCancel) {
                cancellable = false;
            }
        }
        Duration longest = Duration.ofSeconds(backend.limits().get(Limit.JOB_SECONDS));
        var job = new JobState(key, work.kind(), configuration, clock, longest, cancellable);
        jobs.put(lookup(key), job);
        ObjectNode pending = job.toJson();
        threads.execute(() -> job.finish(run(job, work, faults)));
        return pending;
    }

    private Optional<ApiException> run(JobState job, Work work, List<Fault> faults) {
        try {
            job.start();
            work.spendQuotas(job.key().project());
            if (faults.stream().anyMatch(Fault.HoldJob.class::isInstance)) {
                job.hold();
            }
            job.checkNotStopped();
            for (Fault fault : faults) {
                if (fault instanceof Fault.FailJob(String reason, String message)) {
                    throw new ApiException(400, reason, message);
                }
            }
            work.run(job);
            return Optional.empty();
        } catch (ApiException e) {
            if (e.isViolation()) {
                violations.add("Job " + job.key() + ": " + e.getMessage());
            }
            return Optional.of(e);
        } catch (IOException | InterruptedException | RuntimeException | Error e) {
            if (!threads.isShutdown()) {
                violations.add("Job " + job.key() + ": the stand-in failed with " + e);
            }
            return Optional.of(new ApiException(500, "internalError", e.toString()));
        } finally {
            work.release();
        }
    }

    synchronized Optional<JobState> find(JobState.Key key) {
        return Optional.ofNullable(jobs.get(lookup(key)));
    }

    private synchronized List<JobState> all() {
        return List.copyOf(jobs.values());
    }

    /// In the order of their creation.
    public List<RecordedJob> recorded() {
        return all().stream().map(JobState::snapshot).toList();
    }

    /// Lets the jobs that are held by a fault go on.
    public void release() {
        all().forEach(JobState::release);
    }

    public void awaitDone() throws InterruptedException {
        for (JobState job : all()) {
            job.awaitDone();
        }
    }

    @Override
    public void close() {
        threads.shutdownNow();
        threads.close();
    }
}
