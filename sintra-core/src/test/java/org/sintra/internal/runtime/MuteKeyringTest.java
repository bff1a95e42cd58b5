package org.sintra.internal.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.reflect.Reflection;
import org.junit.jupiter.api.Test;
import org.sintra.internal.machine.Keyring;

class MuteKeyringTest {
    @Test
    void aVoteThatIsChosenInSilenceIsNotLeftToAWorker() {
        Keyring costly = Reflection.newProxy(Keyring.class, (proxy, method, arguments) -> false);

        assertThat(new MuteKeyring(costly, () -> true).signsAtOnce()).isTrue();
        assertThat(new MuteKeyring(costly, () -> false).signsAtOnce()).isFalse();
    }
}
