package org.sintra.bench.suite;

import static com.google.common.base.Preconditions.checkArgument;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.stream.Collectors;
import org.jgroups.BytesMessage;
import org.jgroups.JChannel;
import org.jgroups.Message;
import org.jgroups.Receiver;
import org.jgroups.View;
import org.sintra.cli.bench.Contender;
import org.sintra.cli.load.Setup;
import org.sintra.cli.load.Worker;

/** JGroups with a sequencer: total order among members that may only crash, with no cryptography and no disk. */
public final class JGroups implements Contender {
    @Override
    public Class<?> worker() {
        return JGroups.class;
    }

    @Override
    public void prepare(Setup setup, Path folder, List<Integer> listeningPorts, List<Integer> reachedPorts) {
        checkArgument(
                setup.clients() == 0 && setup.down() == 0 && !setup.hasDelayLine(),
                "JGroups is run whole, without clients or delays");
    }

    public static void main(String[] args) throws Exception {
        Worker worker = new Worker();
        List<Integer> ports = worker.assignment().ports();
        int index = worker.assignment().index();
        System.setProperty("bench.port", String.valueOf(ports.get(index)));
        System.setProperty(
                "bench.members",
                ports.stream().map(port -> "127.0.0.1[" + port + "]").collect(Collectors.joining(",")));
        Member member = new Member(worker);
        JChannel channel = new JChannel("jgroups-sequencer.xml").setReceiver(member);
        // Members that start together may each found a group of their own.
        Path founded = Path.of(worker.assignment().folder() + ".founded");
        while (index > 0 && !Files.exists(founded)) {
            Thread.sleep(20);
        }
        channel.connect("bench");
        Files.write(founded, new byte[0]);
        member.complete.await();
        worker.run(sender -> message -> {
            try {
                channel.send(new BytesMessage(null, message));
            } catch (Exception e) {
                Worker.fail(e);
            }
        });
    }

    private static final class Member implements Receiver {
        final CountDownLatch complete = new CountDownLatch(1);
        private final Worker worker;

        Member(Worker worker) {
            this.worker = worker;
        }

        @Override
        public void viewAccepted(View view) {
            if (view.size() == worker.assignment().setup().parties()) {
                complete.countDown();
            }
        }

        @Override
        public void receive(Message message) {
            worker.onDelivered(Arrays.copyOfRange(
                    message.getArray(), message.getOffset(), message.getOffset() + message.getLength()));
        }
    }
}
