package dev.millrace.embulk.input;

import dev.millrace.core.error.JobException;
import dev.millrace.core.error.Messages;
import dev.millrace.core.runtime.JobContext;
import dev.millrace.core.store.ObjectInfo;
import dev.millrace.core.store.ObjectSelector;
import dev.millrace.core.store.Store;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Everything under a directory, or else the files and directories whose paths start with the prefix.
record LocalSelector(String prefix, @Nullable LastPath lastPath) implements ObjectSelector {
    @Override
    public List<ObjectInfo> select(Store store, JobContext context) {
        boolean namesDirectory = !prefix.isEmpty() && !prefix.endsWith("/") && Files.isDirectory(Path.of(prefix));
        String start = namesDirectory ? prefix + "/" : prefix;
        String directory = start.substring(0, start.lastIndexOf('/') + 1);
        if (!Files.isDirectory(Path.of(directory))) {
            throw new JobException("cannot list " + directory + ": no such directory");
        }
        List<ObjectInfo> files = store.list(start, Integer.MAX_VALUE).toList();
        if (lastPath != null) {
            return lastPath.after(files.stream(), Integer.MAX_VALUE, store, context.log());
        }
        if (files.isEmpty()) {
            String hint = prefix.contains("*") ? "; path_prefix takes no wildcards" : "";
            throw new JobException("no file's path starts with " + Messages.quote(prefix) + hint);
        }
        return files;
    }
}
