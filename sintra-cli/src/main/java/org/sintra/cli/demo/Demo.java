package org.sintra.cli.demo;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.sintra.cli.io.FreePorts;
import org.sintra.cli.io.LineWriter;
import org.sintra.internal.group.GroupSpec;

/** The plot of the demo: start a group, order lines, kill a party, order more, restart it, and judge what all printed. */
final class Demo {
    private final Stage stage;
    private final LineWriter output;
    private final Consumer<String> account;
    private int shown;

    Demo(Stage stage, LineWriter output, Consumer<String> account) {
        this.stage = stage;
        this.output = output;
        this.account = account;
    }

    /** Returns only if the parties' sequences are equal and complete. */
    void run(Script script) throws IOException, InterruptedException {
        GroupSpec group = GroupSpec.loopback("demo", FreePorts.pick(script.parties()));
        List<PartyProcess> everyone = stage.start(group);
        account.accept("dealt keys for %s parties, of which %s may fail".formatted(everyone.size(), group.faults()));
        for (PartyProcess party : everyone) {
            account.accept("started %s as process %s on %s".formatted(party.name(), party.pid(), party.address()));
        }
        order(script.beforeKill(), everyone, everyone);

        PartyProcess victim = everyone.get(Script.VICTIM);
        List<PartyProcess> survivors =
                everyone.stream().filter(party -> !party.equals(victim)).toList();
        victim.kill();
        account.accept("killed %s (process %s) with SIGKILL".formatted(victim.name(), victim.pid()));
        order(script.afterKill(), everyone, survivors);

        PartyProcess returned = stage.restart(group.parties().get(Script.VICTIM));
        account.accept("restarted %s as process %s".formatted(returned.name(), returned.pid()));
        List<PartyProcess> whole = new ArrayList<>(everyone);
        whole.set(Script.VICTIM, returned);
        stage.awaitDeliveries(whole, shown);
        account.accept("%s is back: it replayed its journal and fetched what it had missed".formatted(returned.name()));

        // Whatever a party prints until it ends counts too, so that a late repeat is seen.
        stage.stop(whole);
        Verdict.check(
                group,
                script,
                victim.printed(),
                whole.stream().map(PartyProcess::printed).toList());
        account.accept("all %s parties agree: each delivered the same %s, once each and in one order"
                .formatted(whole.size(), count(shown)));
    }

    private void order(List<Script.Line> lines, List<PartyProcess> everyone, List<PartyProcess> alive)
            throws IOException, InterruptedException {
        account.accept("%s parties send %s".formatted(alive.size(), count(lines.size())));
        for (int sender = 0; sender < everyone.size(); sender++) {
            everyone.get(sender).send(Script.textsOf(sender, lines));
        }
        int total = shown + lines.size();
        stage.awaitDeliveries(alive, total);
        for (String line : alive.get(0).printed().subList(shown, total)) {
            output.write(line);
        }
        output.flush();
        shown = total;
    }

    private static String count(int lines) {
        return lines + (lines == 1 ? " line" : " lines");
    }
}
