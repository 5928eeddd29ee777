package dev.millrace.core.file;

import dev.millrace.core.job.Input;
import java.io.Serializable;
import java.util.List;

/// Which files a sink writes, and which inputs go into each.
public interface FileLayout extends Serializable {
    /// Returns groups that take the inputs in order, each once.
    List<Group> groups(List<Input> inputs);

    /// What all the keys start with.
    String prefix();

    /// The files of one task. With several keys, batches are dealt to them in turn.
    ///
    /// @param inputCount how many consecutive inputs the task takes
    record Group(int inputCount, List<String> keys) implements Serializable {}

    /// All rows in one file, in input order.
    record Single(String key) implements FileLayout {
        @Override
        public String prefix() {
            return key;
        }

        @Override
        public List<Group> groups(List<Input> inputs) {
            return List.of(new Group(inputs.size(), List.of(key)));
        }
    }
}
