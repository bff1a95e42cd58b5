package outside;

import static java.nio.charset.StandardCharsets.UTF_8;

import org.sintra.LocalGroup;
import org.sintra.channel.AtomicChannel;

/** Orders one message, through a refresh. */
public final class Chat {
    public static void main(String[] args) throws Exception {
        try (LocalGroup group = LocalGroup.start(2)) {
            AtomicChannel sender = new AtomicChannel(group.node(0), "chat");
            AtomicChannel receiver = new AtomicChannel(group.node(1), "chat");
            group.node(0).refresh().get();
            sender.send("hello".getBytes(UTF_8));
            System.out.println(new String(receiver.receive(), UTF_8));
        }
    }
}
