package org.sintra.testkit.codec;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.reflect.ClassPath;
import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.sintra.channel.internal.atomic.ChannelMessage;
import org.sintra.internal.binary.BinaryMessage;
import org.sintra.internal.machine.Message;

class MessageGeneratorsTest {
    @Test
    void everyVariantOfEveryFamilyIsGenerated() throws IOException {
        List<Class<?>> variants = ClassPath.from(Message.class.getClassLoader()).getAllClasses().stream()
                .filter(info -> info.getName().startsWith("org.sintra.")
                        && info.getName().contains(".internal."))
                .<Class<?>>map(ClassPath.ClassInfo::load)
                .filter(type -> Message.class.isAssignableFrom(type) && type.isRecord())
                // The runtime's only one holds another message's bytes, and is never decoded as such.
                .filter(type -> !type.getPackageName().endsWith(".runtime"))
                .toList();
        Set<Class<?>> generated = new HashSet<>();
        for (Codec<?> codec : MessageCodecs.all(4)) {
            Values.draw(codec.values(), 200).forEach(value -> generated.add(value.getClass()));
        }

        assertThat(variants)
                .contains(ChannelMessage.Checkpoint.class, BinaryMessage.Abstain.class)
                .isSubsetOf(generated);
    }
}
