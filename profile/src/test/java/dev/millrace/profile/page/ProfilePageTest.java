package dev.millrace.profile.page;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.core.engine.Receipt;
import dev.millrace.core.job.Input;
import dev.millrace.core.runtime.Phases;
import dev.millrace.core.runtime.Stage;
import dev.millrace.profile.Frame;
import dev.millrace.profile.Profiles;
import java.util.List;
import org.junit.jupiter.api.Test;

class ProfilePageTest {
    private static String page(String name) {
        var receipt = new Receipt(
                3,
                3,
                0,
                10,
                10,
                0,
                1,
                List.of(new Receipt.StageTime(Stage.READ, 0.5, 0)),
                new Phases().times(),
                Stage.READ,
                List.of(new Input(name, 10, "")));
        return ProfilePage.render(name, receipt, Profiles.of(name, List.of(new Frame(name, name, false)), 3));
    }

    @Test
    void namesAddNoMarkup() {
        String escaped = "\\u003c/script>\\u003c!--\\u003cb a=\\\"'\\\\\\u000a";
        assertThat(page("</script><!--<b a=\"'\\\n")).isEqualTo(page("NAME").replace("NAME", escaped));
    }

    @Test
    void standsAloneAndShowsOnlyText() {
        assertThat(page("x"))
                .startsWith(ProfilePage.START)
                .contains("default-src 'none'")
                .doesNotContain("://", "src=", "href=", "innerHTML", "insertAdjacentHTML");
    }
}
