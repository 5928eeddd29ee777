package dev.millrace.embulk.config;

/// One way in which an option of a config acts otherwise than in Embulk.
///
/// @param option its place and path, and whether it is left at its default
public record Difference(String option, String embulk, String millrace) {}
