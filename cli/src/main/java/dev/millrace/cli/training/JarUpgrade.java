package dev.millrace.cli.training;

import java.io.IOException;
import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassFileVersion;
import java.lang.classfile.ClassTransform;
import java.lang.classfile.CodeTransform;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/// Rewrites a jar's Java 5 classes in the format of Java 8, with their code unchanged. The start-up cache cannot hold
/// the old format, nor any class that depends on it; picocli alone would cost a tenth of a second on every run.
public final class JarUpgrade {
    private static final ClassTransform NEW_VERSION = (builder, element) -> builder.with(
            element instanceof ClassFileVersion ? ClassFileVersion.of(ClassFile.JAVA_8_VERSION, 0) : element);

    /// Rebuilding each method makes the stack maps that the new format requires.
    private static final ClassTransform UPGRADE =
            NEW_VERSION.andThen(ClassTransform.transformingMethodBodies(CodeTransform.ACCEPT_ALL));

    private JarUpgrade() {}

    /// Takes one argument: the jar to change, a copy of which must be on the class path.
    public static void main(String[] arguments) throws IOException {
        ClassFile format = ClassFile.of(ClassFile.StackMapsOption.GENERATE_STACK_MAPS);
        try (FileSystem jar = FileSystems.newFileSystem(Path.of(arguments[0]));
                Stream<Path> entries = Files.walk(jar.getPath("/"))) {
            for (Path entry :
                    entries.filter(path -> path.toString().endsWith(".class")).toList()) {
                var model = format.parse(entry);
                if (model.majorVersion() < ClassFile.JAVA_6_VERSION) {
                    Files.write(entry, format.transformClass(model, UPGRADE));
                }
            }
        }
    }
}
