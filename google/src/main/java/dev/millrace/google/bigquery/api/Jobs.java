package dev.millrace.google.bigquery.api;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.google.api.client.http.HttpResponseException;
import com.google.api.client.http.HttpStatusCodes;
import com.google.api.services.bigquery.Bigquery;
import com.google.api.services.bigquery.model.ErrorProto;
import com.google.api.services.bigquery.model.Job;
import com.google.api.services.bigquery.model.JobConfiguration;
import com.google.api.services.bigquery.model.JobConfigurationQuery;
import com.google.api.services.bigquery.model.JobReference;
import com.google.api.services.bigquery.model.JobStatus;
import dev.millrace.core.error.JobException;
import dev.millrace.core.remote.Fault;
import dev.millrace.core.remote.Part;
import dev.millrace.core.remote.Retrier;
import dev.millrace.core.runtime.Cancellation;
import dev.millrace.core.runtime.JobContext;
import dev.millrace.core.runtime.Log;
import dev.millrace.core.runtime.Phases;
import dev.millrace.google.bigquery.settings.JobPolicy;
import dev.millrace.google.client.GoogleClient;
import dev.millrace.google.client.Refusals;
import dev.millrace.google.client.ResumableUpload;
import java.io.IOException;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// Runs BigQuery's jobs so that each takes effect at most once. Safe for many threads.
///
/// BigQuery accepts an ID once. So a request whose outcome is unknown is repeated under the same ID, and the work gets
/// a new one only after its job is known to have ended in a passing failure. IDs are random, and never serve other
/// data.
public final class Jobs {

    /// A job of which nothing was written, and which may succeed under another ID.
    private static final Set<String> PASSING_REASONS = Set.of(
            "backendError",
            "internalError",
            "rateLimitExceeded",
            "jobBackendError",
            "jobInternalError",
            "jobRateLimitExceeded");

    private static final Duration FIRST_POLL = Duration.ofMillis(20);

    /// A pause is at most this share of the time that a job has taken, and so is the time lost after its end.
    private static final int POLLS_PER_ELAPSED = 10;

    private static final int MAX_ERRORS_SHOWN = 3;

    private final GoogleClient client;
    private final Bigquery api;
    private final JobPolicy policy;
    private final String project;
    private final String location;
    private final Cancellation stop;
    private final Retrier retrier;
    private final JobContext context;
    private final boolean publishing;

    /// @param policy has its project
    /// @param stop ends the waiting, and cancels the job at hand
    public Jobs(GoogleClient client, JobPolicy policy, String location, Cancellation stop, JobContext context) {
        this(client, policy, location, stop, context, false);
    }

    private Jobs(
            GoogleClient client,
            JobPolicy policy,
            String location,
            Cancellation stop,
            JobContext context,
            boolean publishing) {
        this.publishing = publishing;
        this.client = client;
        this.api = client.bigQuery();
        this.policy = policy;
        this.project = requireNonNull(policy.project());
        this.location = location;
        this.stop = stop;
        this.retrier = client.retrier().until(stop);
        this.context = context;
    }

    /// For jobs that change the user's tables: no cancellation stops them, and an unknown outcome is reported as such.
    public Jobs forPublishing() {
        return new Jobs(client, policy, location, new Cancellation(), context, true);
    }

    /// Fails unless jobs may be run. A dry run is free, and makes no job. The default dialect, legacy SQL, is closed
    /// to many projects.
    public void requirePermission() {
        var query = new JobConfigurationQuery().setQuery("SELECT 1").setUseLegacySql(false);
        var dryRun = new JobConfiguration().setDryRun(true).setQuery(query);
        retrier.run(
                "run jobs in the project " + project,
                () -> api.jobs().insert(project, newJob(dryRun)).execute());
    }

    /// Runs a job to its successful end.
    ///
    /// @param action what the user is told cannot be done
    public Job run(JobConfiguration configuration, String action) {
        return run(newJob(configuration), action, job -> insert(job, action));
    }

    /// Runs a job that another process may have tried before.
    ///
    /// @param earlierId the last that it drew, which is used again unless it has failed: it may yet arrive
    /// @param drawn hears of each ID before BigQuery does
    public void runOnce(
            JobConfiguration configuration, String action, @Nullable String earlierId, Consumer<String> drawn) {
        Job first = newJob(configuration);
        if (earlierId != null
                && find(earlierId, action)
                        .filter(job -> job.getStatus().getErrorResult() != null)
                        .isEmpty()) {
            first.getJobReference().setJobId(earlierId);
        }
        run(first, action, job -> {
            drawn.accept(id(job));
            insert(job, action);
        });
    }

    /// Waits for the end of another process's job, if that has come about.
    public boolean hasSucceeded(String id, String action) {
        return find(id, action).isPresent()
                && follow(id, action, () -> {}).getStatus().getErrorResult() == null;
    }

    private Optional<Job> find(String id, String action) {
        return retrier.run(action, () -> GoogleClient.ifFound(() -> look(id)));
    }

    /// As [#run(JobConfiguration, String)], for a job that `submit` can make any number of times.
    ///
    /// @param first the first attempt; each further one has its configuration and another ID
    public Job run(Job first, String action, Consumer<Job> submit) {
        for (int repeats = 0; ; repeats++) {
            Job job = repeats == 0 ? first : newJob(first.getConfiguration());
            try {
                Job ended = follow(id(job), action, () -> submit.accept(job));
                if (!hasPassingFailure(ended) || !retrier.pauseAfter(repeats, action + ": " + explain(ended))) {
                    return succeeded(ended, action);
                }
            } catch (ResumableUpload.Lost e) {
                if (!retrier.pauseAfter(repeats, action + ": " + e.getMessage())) {
                    throw e.failure(action);
                }
            }
        }
    }

    /// Waits for the successful end of a job that cannot be made again.
    public Job await(String id, String action) {
        Job ended = follow(id, action, () -> {});
        if (hasPassingFailure(ended)) {
            throw new JobException("cannot " + action + ": " + explain(ended)
                    + "; run it again; with room in the temporary directory, or staged through a bucket,"
                    + " such a job is repeated");
        }
        return succeeded(ended, action);
    }

    public Job newJob(JobConfiguration configuration) {
        String id = "millrace_" + UUID.randomUUID();
        return new Job()
                .setJobReference(new JobReference()
                        .setProjectId(project)
                        .setLocation(location)
                        .setJobId(id))
                .setConfiguration(configuration);
    }

    public static String id(Job job) {
        return job.getJobReference().getJobId();
    }

    /// Starts the upload whose end makes the job.
    public ResumableUpload<Job> upload(Job job, String action) {
        return new ResumableUpload<>(client, api, "projects/" + project + "/jobs", job, Job.class, action, stop);
    }

    /// Sends the last chunk. A failure does not count if the job has come about nevertheless.
    public void finish(ResumableUpload<Job> upload, Job job, Part chunk, String action) {
        try {
            upload.finish(chunk);
        } catch (JobException | ResumableUpload.Lost e) {
            if (find(id(job), action).isEmpty()) {
                throw e;
            }
        }
    }

    private void insert(Job job, String action) {
        retrier.run(action, () -> {
            try {
                return GoogleClient.unless(
                                HttpStatusCodes.STATUS_CODE_CONFLICT, api.jobs().insert(project, job)::execute)
                        .isPresent();
            } catch (HttpResponseException refusal) {
                if (isFailedJob(refusal)) {
                    return false;
                }
                throw refusal;
            }
        });
    }

    private Job follow(String id, String action, Runnable submit) {
        var following = new AtomicBoolean(true);
        if (publishing) {
            // The process may not be given the time to see the job end.
            context.cancellation().onCancel(_ -> {
                if (following.get()) {
                    context.log().log(Log.Level.WARN, "It is too late to stop: " + mayTakeEffect(id));
                }
            });
        }
        try {
            submit.run();
            context.log().log(Log.Level.DEBUG, "Job " + id + " is to " + action);
            try (var _ = context.meter().phases().start(Phases.Phase.LOAD)) {
                return poll(id, action);
            }
        } catch (JobException e) {
            return callOff(id, e);
        } finally {
            following.set(false);
        }
    }

    private Job poll(String id, String action) {
        long startNanos = System.nanoTime();
        while (true) {
            Job job = retrier.run(
                    action,
                    () -> GoogleClient.ifFound(() -> look(id))
                            .orElseThrow(() -> new IOException("BigQuery does not know the job")));
            if (isDone(job)) {
                return job;
            }
            Duration elapsed = Duration.ofNanos(System.nanoTime() - startNanos);
            if (elapsed.compareTo(policy.timeLimit()) > 0) {
                throw new JobException(
                        "cannot " + action + ": BigQuery has not finished after " + elapsed.toSeconds() + " s");
            }
            stop.sleep(Collections.min(
                    List.of(policy.pollInterval(), FIRST_POLL.plus(elapsed.dividedBy(POLLS_PER_ELAPSED)))));
        }
    }

    /// Cancels a job that was lost sight of. That is only a wish, so the job is returned if it has ended by itself.
    private Job callOff(String id, JobException cause) {
        Optional<Job> job;
        try {
            Retrier last = retrier.forCleaningUp();
            job = last.run("look up the job", () -> GoogleClient.ifFound(() -> look(id)));
            if (job.isPresent() && !isDone(job.get())) {
                last.run(
                        "cancel the job",
                        () -> api.jobs()
                                .cancel(project, id)
                                .setLocation(location)
                                .execute());
                job = Optional.of(last.run("look up the job", () -> look(id)));
            }
        } catch (JobException _) {
            throw unsettled(id, cause);
        }
        if (job.isPresent() && !isDone(job.get())) {
            throw unsettled(id, cause);
        }
        return job.filter(ended -> ended.getStatus().getErrorResult() == null).orElseThrow(() -> cause);
    }

    private JobException unsettled(String id, JobException cause) {
        return publishing ? new JobException(cause.getMessage() + "; " + mayTakeEffect(id), cause) : cause;
    }

    private String mayTakeEffect(String id) {
        return "BigQuery's job " + project + ":" + location + "." + id
                + " may yet take effect, so look at it before a rerun";
    }

    /// One look at a job.
    private Job look(String id) throws IOException {
        try {
            Job job = api.jobs().get(project, id).setLocation(location).execute();
            if (job.getStatus() == null) {
                throw new IOException("BigQuery did not give the job's state");
            }
            return job;
        } catch (HttpResponseException refusal) {
            if (!isFailedJob(refusal)) {
                throw refusal;
            }
            var error = new ErrorProto().setReason(Refusals.reason(refusal)).setMessage("the job failed");
            return new Job()
                    .setJobReference(new JobReference().setJobId(id))
                    .setStatus(new JobStatus().setState("DONE").setErrorResult(error));
        }
    }

    /// Some failures of a job come as the refusal of a request about it.
    private static boolean isFailedJob(HttpResponseException refusal) {
        String reason = Refusals.reason(refusal);
        return reason.startsWith("job") && PASSING_REASONS.contains(reason);
    }

    private static boolean isDone(Job job) {
        return "DONE".equals(job.getStatus().getState());
    }

    private static boolean hasPassingFailure(Job job) {
        ErrorProto result = job.getStatus().getErrorResult();
        return result != null && PASSING_REASONS.contains(requireNonNullElse(result.getReason(), ""));
    }

    private static Job succeeded(Job ended, String action) {
        if (ended.getStatus().getErrorResult() != null) {
            throw new JobException("cannot " + action + ": " + explain(ended));
        }
        return ended;
    }

    /// The job's first errors. Its result is often only a summary of them.
    public static String explain(Job job) {
        ErrorProto result = job.getStatus().getErrorResult();
        String errors = Stream.concat(
                        Stream.ofNullable(result),
                        Stream.ofNullable(job.getStatus().getErrors()).flatMap(List::stream))
                .map(error -> Fault.tidy(requireNonNullElse(error.getMessage(), "")))
                .distinct()
                .limit(MAX_ERRORS_SHOWN)
                .collect(Collectors.joining("; "));
        return errors + " ("
                + (result == null ? "" : Fault.tidy(requireNonNullElse(result.getReason(), "error")) + ", ") + "job "
                + id(job) + ")";
    }
}
