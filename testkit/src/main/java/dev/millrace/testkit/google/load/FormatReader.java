package dev.millrace.testkit.google.load;

import java.io.IOException;

/// Reads the files of one job, on several threads at once.
interface FormatReader {
    /// An [IOException] says that the file is malformed beyond a single row.
    void read(SourceFile file, RowWriter rows) throws IOException;
}
