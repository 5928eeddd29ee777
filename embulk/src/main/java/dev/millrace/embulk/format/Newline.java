package dev.millrace.embulk.format;

/// The line breaks that options can name.
enum Newline {
    CRLF("\r\n"),
    LF("\n"),
    CR("\r");

    private final String text;

    Newline(String text) {
        this.text = text;
    }

    String text() {
        return text;
    }
}
