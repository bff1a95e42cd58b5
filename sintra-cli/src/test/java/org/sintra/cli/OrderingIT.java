package org.sintra.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import com.google.common.collect.Lists;
import com.google.common.math.IntMath;
import java.math.RoundingMode;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.sintra.cli.io.FreePorts;
import org.sintra.internal.group.GroupSpec;

class OrderingIT {
    @RegisterExtension
    final Shell shell = new Shell();

    @TempDir
    Path dir;

    @ParameterizedTest(name = "{1} of {0} parties, fast-path = {2}")
    @CsvSource({"4, 4, true", "7, 5, true", "4, 3, false"})
    void everyLineIsDeliveredOnceInOneOrderThatKeepsEachSendersOwn(int parties, int running, boolean fastPath)
            throws Exception {
        GroupSpec spec = GroupSpec.loopback("test", FreePorts.pick(parties));
        DealtGroup group =
                DealtGroup.of(new GroupSpec(spec.name(), spec.faults(), fastPath, spec.parties()), dir.resolve("keys"));
        List<RealText.Line> text = RealText.lines();
        Map<String, List<String>> sent = new HashMap<>();
        List<Run> runs = new ArrayList<>();
        // The first parties are the ones that are down, since they would be the first to lead.
        int party = parties - running;
        for (List<RealText.Line> share : Lists.partition(text, IntMath.divide(text.size(), running, RoundingMode.UP))) {
            Path input = RealText.save(share, dir.resolve("input-" + party));
            runs.add(shell.run(Shell.command("pipe", group.folder(party)).redirectInput(input.toFile())));
            sent.put(group.name(party++), Lists.transform(share, RealText.Line::printed));
        }

        for (Run run : runs) {
            run.awaitLines(text.size());
        }
        runs.forEach(Run::terminate);

        List<String> sequence = runs.get(0).out().all();
        assertThat(bySender(sequence)).isEqualTo(sent);
        for (Run run : runs) {
            assertThat(run.out().all()).isEqualTo(sequence);
            assertThat(run.awaitExit()).as("the status after SIGTERM").isEqualTo(143);
            assertThat(run.err().all()).allMatch(message -> message.contains("quorum"), "speaks of the quorum only");
        }
    }

    private static Map<String, List<String>> bySender(List<String> sequence) {
        Map<String, List<String>> texts = new HashMap<>();
        for (int position = 0; position < sequence.size(); position++) {
            List<String> fields = Splitter.on('\t').splitToList(sequence.get(position));
            assertThat(fields).hasSize(3).startsWith(String.valueOf(position));
            texts.computeIfAbsent(fields.get(1), sender -> new ArrayList<>()).add(fields.get(2));
        }
        return texts;
    }
}
