package dev.millrace.sql.syntax;

/// One `name = value` of `SET` or `SETTINGS`.
public record Setting(String name, String value, Position at) {}
