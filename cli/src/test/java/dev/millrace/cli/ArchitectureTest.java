package dev.millrace.cli;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ArchitectureTest {
    private static final JavaClasses PRODUCT = new ClassFileImporter()
            .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
            .withImportOption(location -> !location.contains("/dev/millrace/testkit/"))
            .importPackages("dev.millrace");

    @Test
    void modulesImportDownwardsOnly() {
        layeredArchitecture()
                .consideringOnlyDependenciesInLayers()
                .layer("cli")
                .definedBy("dev.millrace.cli..")
                .layer("embulk")
                .definedBy("dev.millrace.embulk..")
                .layer("sql")
                .definedBy("dev.millrace.sql..")
                .layer("profile")
                .definedBy("dev.millrace.profile..")
                .layer("s3")
                .definedBy("dev.millrace.s3..")
                .layer("google")
                .definedBy("dev.millrace.google..")
                .layer("clickhouse")
                .definedBy("dev.millrace.clickhouse..")
                .layer("formats")
                .definedBy("dev.millrace.formats..")
                .layer("core")
                .definedBy("dev.millrace.core..")
                .whereLayer("cli")
                .mayOnlyAccessLayers("embulk", "sql", "profile", "formats", "core")
                .whereLayer("embulk")
                .mayOnlyAccessLayers("sql", "s3", "google", "clickhouse", "formats", "core")
                .whereLayer("sql")
                .mayOnlyAccessLayers("s3", "google", "profile", "formats", "core")
                .whereLayer("profile")
                .mayOnlyAccessLayers("core")
                .whereLayer("s3")
                .mayOnlyAccessLayers("core")
                .whereLayer("google")
                .mayOnlyAccessLayers("formats", "core")
                .whereLayer("clickhouse")
                .mayOnlyAccessLayers("formats", "core")
                .whereLayer("formats")
                .mayOnlyAccessLayers("core")
                .whereLayer("core")
                .mayNotAccessAnyLayer()
                .check(PRODUCT);
    }

    @Test
    void packagesHaveNoCycles() {
        slices().matching("dev.millrace.(**)").should().beFreeOfCycles().check(PRODUCT);
    }

    @ParameterizedTest
    @CsvSource({
        "software.amazon, s3",
        "org.snakeyaml, embulk",
        "org.joni, embulk",
        "liqp, embulk.liquid",
        "picocli, cli",
        "com.google, google",
        "jdk.incubator.vector, formats.scan"
    })
    void eachLibraryStaysInItsPlace(String library, String place) {
        noClasses()
                .that()
                .resideOutsideOfPackage("dev.millrace." + place + "..")
                .should()
                .dependOnClassesThat()
                .resideInAPackage(library + "..")
                .check(PRODUCT);
    }
}
