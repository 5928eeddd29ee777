package dev.millrace.core.error;

/// A destination exists and may not be overwritten. Each front door has its own way to allow that.
public final class ExistsException extends JobException {
    private final String problem;

    public ExistsException(String problem, String remedy) {
        super(problem + "; " + remedy);
        this.problem = problem;
    }

    public ExistsException advising(String remedy) {
        return new ExistsException(problem, remedy);
    }
}
